import { counted } from '../../document/counted';
import type { CachedFile, StrandInfo } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { strandFile, type StrandData } from '../cache-layout';
import { recenteringOrigin } from '../recentering';
import type { Note } from '../report';
import { contentId, type SceneCache } from '../scene-cache';
import { StrandPacker } from './strand-packer';
import { checkStrandVertices, type StrandPart } from './strand-part';
import { suitedWidth, surveyOf } from './survey';

export interface StoredStrands extends StrandData {
  file: CachedFile & { strands: StrandInfo };
  /** What was subtracted from the positions. */
  origin: Vec3;
  isHair: boolean;
  hasOwnWidths: boolean;
}

interface Setting {
  cache: SceneCache;
  note: Note;
  /** Of the triangles that the strands stand beside, in the strands' own space. */
  modelDiagonal?: number;
}

const FAULT_TEXTS: Record<keyof StrandPacker['faults'], (count: number) => string> = {
  vertices: (count) => `cut its curves at ${counted(count, 'point')} missing, not a number or out of range`,
  repeats: (count) => `left out ${counted(count, 'segment')} of no length`,
  dots: (count) => `left out ${counted(count, 'curve')} with fewer than two points`,
  widthless: (count) => `left out ${counted(count, 'curve')} of no width`,
  negativeWidths: () => 'made negative widths positive',
  badWidths: () => 'replaced widths that are not numbers or out of range',
  attributes: () => 'replaced colours or UVs that are not numbers',
};

/** Exporters that know no width write zeros. */
function withUsableWidths(part: StrandPart): StrandPart {
  return part.widths?.some(Boolean) ? part : { ...part, widths: undefined };
}

/** Repairs the parts and stores them as one file, if any strand is left. */
export async function storeStrands(
  found: StrandPart[],
  { cache, note, modelDiagonal }: Setting,
): Promise<StoredStrands | null> {
  checkStrandVertices(found.reduce((total, { positions }) => total + positions.length / 3, 0));
  const parts = found.map(withUsableWidths);
  const survey = surveyOf(parts);
  const origin = recenteringOrigin(survey.bounds);
  const width = survey.length > 0 ? suitedWidth(survey, modelDiagonal) : 0;
  const packer = new StrandPacker(parts, origin, width);
  for (const [fault, count] of Object.entries(packer.faults)) {
    if (count > 0) note('repaired', FAULT_TEXTS[fault as keyof typeof FAULT_TEXTS](count));
  }
  if (packer.strands === 0) return null;
  if (parts.some(({ widths }) => !widths))
    note('assumed', `its curves have no width, and are drawn ${width} units wide`);

  const data = packer.data();
  const pieces = strandFile(data);
  const stored = await cache.store('mesh', contentId(pieces), () => pieces);
  const strands = { count: packer.strands, segments: data.points.length / 4 - packer.strands };
  const hasOwnWidths = parts.some(({ widths }) => widths);
  return { ...data, file: { ...stored, strands }, origin, isHair: survey.isHair, hasOwnWidths };
}
