// Our own parser: the libraries for PLY take the whole file at once, and make an object or an array of each row.
import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import { cutShort, subRange } from '../files/file-range';
import type { ImportContext, Reader } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { SiblingNames } from '../names';
import { statedUnit } from '../text/stated-units';
import { textOf } from '../text/text-file';
import { counted, quote } from '../wording';
import { checkBody } from './check-body';
import { ElementData } from './element-data';
import { promisedBytes, readHeader, type Header } from './header';
import { withMaterials } from './materials';
import { planMesh } from './plan-mesh';
import { readBinaryBody, readTextBody } from './read-body';
import { RowReader, type Target } from './row-reader';

/** Nearly every coloured scan has an alpha, and none means it as opacity. */
const NOT_WORTH_REPORTING = ['alpha', 'diffuse_alpha', 'a'];
const MOST_NAMES_SHOWN = 8;
/** A point cloud is still itself without its last few points, whereas a mesh's faces come last. */
const TOLERATED_LOSS_OF_POINTS = 0.001;

function reportUnused(header: Header, read: ElementData[], { report }: ImportContext): void {
  const listed = (names: string[]): string =>
    names.slice(0, MOST_NAMES_SHOWN).map(quote).join(', ') + (names.length > MOST_NAMES_SHOWN ? ' and more' : '');
  for (const data of read) {
    const names = data.unused().filter((name) => !NOT_WORTH_REPORTING.includes(name));
    if (names.length > 0)
      report.add('ignored', report.file, `${data.element.name} properties that are not used: ${listed(names)}`);
  }
  const others = header.elements.filter(
    (element) => element.count > 0 && !read.some((data) => data.element === element),
  );
  if (others.length > 0)
    report.add('ignored', report.file, `elements that are not used: ${listed(others.map(({ name }) => name))}`);
}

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
  if (promised > held) {
    const fault = cutShort('its header', promised, held);
    if (surface || promised > held * (1 + TOLERATED_LOSS_OF_POINTS)) throw fault;
    report.add('ignored', report.file, fault.message);
  }
  if (!surface) {
    if (vertices)
      report.add(
        'ignored',
        report.file,
        `it has ${counted(vertices.count, 'point')} and no faces; points are not rendered`,
      );
    return;
  }
  if (!vertices) throw new Error('it has faces, but no vertices');
  checkLimit(vertices.count, LIMITS.meshVertices, 'vertices in one mesh');
  checkLimit(surface.count, LIMITS.meshTriangles, 'faces in one mesh');
  checkBody(text.range, header, [vertices, surface]);

  const read = [new ElementData(vertices), new ElementData(surface)];
  const finishMesh = planMesh(header, read[0], read[1]);
  reportUnused(header, read, context);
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
