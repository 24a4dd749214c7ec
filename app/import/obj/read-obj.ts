import { counted } from '../../document/counted';
import { arrayCloud } from '../cloud/array-cloud';
import { addFileCloud } from '../cloud/cloud-source';
import type { ImportContext, Reader } from '../import-context';
import type { SceneBuilder } from '../scene-builder';
import { addTally, lineList } from '../text/line-tally';
import { DECIMAL_COMMAS } from '../text/scanner';
import { statedUnit } from '../text/stated-units';
import { parseChunks, subText, textOf, unitsOf, type TextRange } from '../text/text-file';
import { endsInZeros, hasZeroTail } from '../text/zero-tail';
import { addParts } from './add-parts';
import { MaterialLibrary } from './material-library';
import { MARKS } from './obj-chunk';
import { ObjGeometry } from './obj-geometry';
import { Outline, fewEnough, type StyledRun } from './outline';

const HEAD_BYTES = 4096;
const NOT_OBJ = 'it is not a Wavefront OBJ model';

/** Refuses what shows at either end that it is no whole OBJ file, and passes on what the first comments state. */
function readEnds(text: TextRange, builder: SceneBuilder): void {
  const head = unitsOf(subText(text, 0, HEAD_BYTES));
  if (/^\s*</.test(head)) throw new Error(`${NOT_OBJ}, but a web page or other markup`);
  if (head.includes('\0') && !/(^|[\r\n])[ \t]*v[ \t]/i.test(head)) {
    throw new Error(`${NOT_OBJ}: it holds binary data, as a compiler's object file does`);
  }
  if (hasZeroTail(text.range)) throw endsInZeros();
  const comments = head
    .split(/[\r\n]/)
    .filter((line) => line.trimStart().startsWith('#'))
    .join('\n');
  const upAxis = /^\s*#\s*Blender/i.test(comments) ? 'y' : undefined;
  const metresPerUnit = statedUnit(comments);
  if (upAxis ?? metresPerUnit) builder.describe({ upAxis, metresPerUnit });
}

async function parse(text: TextRange, context: ImportContext): Promise<{ geometry: ObjGeometry; outline: Outline }> {
  const { report } = context;
  const geometry = new ObjGeometry();
  const outline = new Outline();
  const damaged = { count: 0, firstLine: 0 };
  const unknown = { count: 0, firstLine: 0 };
  let lines = 0;
  for await (const { chunk, chunksLeft } of parseChunks('parseObjChunk', text, context)) {
    const [before, linesBefore] = [geometry.counts, geometry.lines.counts];
    const { kinds, texts, marks } = chunk.statements;
    kinds.forEach((kind, i) => {
      const at = i * MARKS;
      outline.reach('runs', before.faces + marks[at], before.corners + marks[at + 1]);
      outline.reach('lineRuns', linesBefore.faces + marks[at + 3], linesBefore.corners + marks[at + 4]);
      if (kind === 'paint') geometry.addPaint(texts[i], before.vertices + marks[at + 2]);
      else outline.apply(kind, texts[i]);
    });
    geometry.add(chunk, chunksLeft);
    addTally(damaged, chunk.damaged, lines);
    addTally(unknown, chunk.unknown, lines);
    lines += chunk.lines;
    if (chunk.isCutOff) throw new Error(`it is cut short: it ends in the middle of line ${lines.toLocaleString('en')}`);
    if (chunk.sawDecimalComma) report.add('assumed', report.file, DECIMAL_COMMAS);
  }

  const { faces, corners, vertices } = geometry.counts;
  const polylines = geometry.lines.counts;
  outline.reach('runs', faces, corners);
  outline.reach('lineRuns', polylines.faces, polylines.corners);
  if (vertices === 0 && faces + polylines.faces + damaged.count + unknown.count > 0)
    throw new Error(`${NOT_OBJ}: it has no vertices`);
  if (damaged.count > 0) {
    report.add('repaired', report.file, `left out ${lineList(damaged)}, where numbers are missing or cannot be read`);
  }
  if (unknown.count > 0)
    report.add('ignored', report.file, `skipped ${lineList(unknown)}, where the keyword is unknown`);
  return { geometry, outline };
}

export const readObj: Reader = async (file, builder, context) => {
  const { report } = context;
  const text = textOf(file.range);
  readEnds(text, builder);
  const { geometry: lists, outline } = await parse(text, context);

  const geometry = lists.finish();
  const { faces, vertices } = lists.counts;
  const isOnlyPoints = outline.parts.every(({ unrendered = [] }) => [...unrendered].every((kind) => kind === 'points'));
  if (vertices > 0 && faces + lists.lines.counts.faces === 0 && isOnlyPoints) {
    if (outline.parts.length === 0) {
      if (lists.uvs.count > 0)
        throw new Error('it is cut short: it has texture coordinates, but ends before its faces');
      report.add(
        'ignored',
        report.file,
        `it has ${counted(vertices, 'point')} and no faces, so it is a point cloud or was cut short`,
      );
    }
    const points = {
      positions: geometry.positions,
      colors: geometry.colors?.values,
      normals: lists.normals.perVertex(vertices),
    };
    return addFileCloud(file, arrayCloud([points]), builder);
  }
  for (const [attribute, what] of [
    [lists.uvs, 'texture coordinate'],
    [lists.normals, 'normal'],
  ] as const) {
    const stray = attribute.strayIndices(geometry);
    if (stray > 0) report.add('repaired', report.file, `the ${what} of ${counted(stray, 'corner')} is not in the file`);
  }
  const parts = fewEnough(outline.parts);
  if (parts !== outline.parts) {
    const [groups, objects] = [counted(outline.parts.length, 'group'), counted(parts.length, 'object')];
    report.add('assumed', report.file, `its ${groups} are joined into ${objects}`);
  }
  const library = new MaterialLibrary(file, builder, context);
  const usesMaterials = parts.some(({ runs, lineRuns }) =>
    [runs, lineRuns].some((some) => some.some(({ material }) => material !== undefined)),
  );
  await library.load(outline.libraries, usesMaterials);
  const strandsOf = (runs: StyledRun[]) => lists.lines.strandsOf(runs, geometry, lists.uvs.view());
  await addParts({ file, geometry, parts, library, strandsOf }, builder, context);
};
