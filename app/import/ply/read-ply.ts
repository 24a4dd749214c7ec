// Our own parser: the libraries for PLY take the whole file at once, and make an object or an array of each row.
import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import { addFileCloud } from '../cloud/cloud-source';
import { TOLERATED_LOSS_OF_POINTS } from '../cloud/missing-points';
import { cutShort, subRange } from '../files/file-range';
import type { Reader } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { SiblingNames } from '../names';
import { statedUnit } from '../text/stated-units';
import { textOf } from '../text/text-file';
import { checkBody } from './check-body';
import { ElementData } from './element-data';
import { promisedBytes, readHeader } from './header';
import { withMaterials } from './materials';
import { planMesh } from './plan-mesh';
import { readBinaryBody, readTextBody } from './read-body';
import { plyCloud } from './read-cloud';
import { RowReader, type Target } from './row-reader';
import { reportUnused } from './unused';

export const readPly: Reader = async (file, builder, context) => {
  const { report } = context;
  const text = textOf(file.range);
  const header = readHeader(text);

  const metresPerUnit = statedUnit(header.comments.join('\n'));
  if (metresPerUnit) builder.describe({ metresPerUnit });

  const [vertices, faces, strips] = ['vertex', 'face', 'tristrips'].map((name) =>
    header.elements.find((element) => element.name === name && element.count > 0),
  );
  const surface = faces ?? strips;
  const [promised, held] = [promisedBytes(header), text.range.size];
  if (promised > held * (surface ? 1 : 1 + TOLERATED_LOSS_OF_POINTS)) throw cutShort('its header', promised, held);
  if (!surface) {
    if (vertices) await addFileCloud(file, plyCloud(text, header, vertices, report), builder);
    return;
  }
  if (!vertices) throw new Error('it has faces, but no vertices');
  checkLimit(vertices.count, LIMITS.meshVertices, 'vertices in one mesh');
  checkLimit(surface.count, LIMITS.meshTriangles, 'faces in one mesh');
  checkBody(text.range, header, [vertices, surface]);

  const read = [new ElementData(vertices), new ElementData(surface)];
  const finishMesh = planMesh(header, read[0], read[1]);
  reportUnused(header, new Map(read.map((data) => [data.element, data.unused()])), report);
  const readers = header.elements.map((element) => {
    const targets = read.find((data) => data.element === element)?.targets;
    return new RowReader(element, targets ?? new Map<string, Target>(), header.format);
  });
  if (header.format === 'ascii') await readTextBody(text, header.lines, readers, context);
  else readBinaryBody(subRange(text.range, header.bytes), readers, context);

  const { name } = parse(file.path);
  const mesh = await withMaterials(finishMesh(), { file, comments: header.comments }, builder, context);
  await builder.addPolygons(name, mesh, [{ id: new SiblingNames().idOf(name), transform: IDENTITY }]);
};
