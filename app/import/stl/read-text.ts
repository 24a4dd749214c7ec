import type { ImportContext } from '../import-context';
import { FaceSizes } from '../text/face-sizes';
import { DECIMAL_COMMAS } from '../text/scanner';
import type { FaceRun, Geometry } from '../text/sub-mesh';
import { parseChunks, type TextRange } from '../text/text-file';
import type { StlChunk } from './parse-chunk';
import { Welder } from './welder';

export interface Solid extends FaceRun {
  name: string;
}

/** The solids are those with facets. */
export async function readText(
  text: TextRange,
  context: ImportContext,
): Promise<{ geometry: Geometry; solids: Solid[] }> {
  const { report } = context;
  const welder = new Welder<Float64Array>(Float64Array);
  const faceSizes = new FaceSizes();
  const solids: Solid[] = [];
  const announced = [{ name: '', place: 0 }];
  let inside: StlChunk['inside'];
  let [lines, faceStart, begun, damagedLine] = [0, 0, 0, -1];

  for await (const { chunk, chunksLeft } of parseChunks('parseStlChunk', text, context)) {
    const before = welder.corners.length;
    for (const { name, place } of chunk.solids) announced.push({ name, place: before + place });
    for (const place of chunk.faceEnds) {
      const size = before + place - faceStart;
      if (size === 0) continue;
      let name: string | undefined;
      while (begun < announced.length && announced[begun].place <= faceStart) name = announced[begun++].name;
      if (name !== undefined)
        solids.push({ name, firstFace: faceSizes.count, faces: 0, firstCorner: faceStart, corners: 0 });
      solids[solids.length - 1].faces++;
      solids[solids.length - 1].corners += size;
      faceSizes.add(size, 1);
      faceStart += size;
    }
    welder.add(chunk.points, chunksLeft);
    if (damagedLine < 0 && chunk.damagedLine >= 0) damagedLine = lines + chunk.damagedLine;
    if (chunk.sawDecimalComma) report.add('assumed', report.file, DECIMAL_COMMAS);
    inside = chunk.inside ?? inside;
    lines += chunk.lines;
  }

  if (inside === 'facet') throw new Error('it is cut short: it ends in the middle of a facet');
  if (inside === 'solid' && faceStart === 0) throw new Error('it is cut short: it ends before its first facet');
  if (inside === 'solid') report.add('repaired', report.file, 'it has no last "endsolid", so it may be cut short');
  if (damagedLine >= 0) {
    report.add(
      'repaired',
      report.file,
      `a vertex cannot be read, first on line ${(damagedLine + 1).toLocaleString('en')}`,
    );
  }
  const corners = welder.corners.view().subarray(0, faceStart);
  return { geometry: { positions: welder.positions.view(), corners, faceSizes: faceSizes.view() }, solids };
}
