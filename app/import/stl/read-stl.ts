// Our own parser: the libraries for STL take the whole file at once, and keep every corner apart.
import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import { counted } from '../../document/counted';
import type { Reader } from '../import-context';
import { LIMITS } from '../limits';
import { SiblingNames } from '../names';
import { statedUnit } from '../text/stated-units';
import { SubMeshes, type Geometry } from '../text/sub-mesh';
import { subText, textOf, unitsOf } from '../text/text-file';
import { TITLE_BYTES, hasBinarySize, readBinary } from './read-binary';
import { readText } from './read-text';

const HEAD_BYTES = 4096;
/** A title is mostly a name, and a part may be called "Unit M": so only "=" or ":" makes it a statement. */
const UNIT_STATEMENT = /\bunits?[ \t]*[=:][ \t]*[a-z]+\b/i;

/** Text may have stray zeros, in a padded name. Binary data that has none is rare, and reads as no keyword. */
function isText(head: string): boolean {
  if (/\bouter\s+loop\s+vertex\b/i.test(head)) return true;
  if (head.includes('\0')) return false;
  if (/^\s*(solid|facet)|\bfacet\s+normal\b/i.test(head)) return true;
  throw new Error('it is not an STL file: it is text that does not start with "solid"');
}

/** Facet normals are not read: they are often zero or stale, and the corners' order says the same. */
export const readStl: Reader = async (file, builder, context) => {
  const { report } = context;
  const fileName = parse(file.path).name;
  const names = new SiblingNames();
  const add = (name: string, geometry: Geometry, material: string): Promise<void> =>
    builder.addPolygons(name, { ...geometry, materials: [material] }, [{ id: names.idOf(name), transform: IDENTITY }]);

  const text = textOf(file.range);
  const head = unitsOf(subText(text, 0, HEAD_BYTES));
  const metresPerUnit = statedUnit(UNIT_STATEMENT.exec(head.slice(0, TITLE_BYTES))?.[0] ?? '');
  if (metresPerUnit) builder.describe({ metresPerUnit });

  if (hasBinarySize(file.range) || !isText(head)) {
    const { geometry, color } = readBinary(file.range, context);
    const material = color
      ? builder.addMaterial({ name: fileName, baseColor: color })
      : builder.defaultMaterial(!!geometry.colors);
    return add(fileName, geometry, material);
  }

  const { geometry, solids } = await readText(text, context);
  if (solids.length > LIMITS.separateGroups) {
    report.add('assumed', report.file, `its ${counted(solids.length, 'solid')} are joined into one object`);
    return add(fileName, geometry, builder.defaultMaterial());
  }
  const subMeshes = new SubMeshes(geometry);
  for (const solid of solids) await add(solid.name || fileName, subMeshes.of([solid]), builder.defaultMaterial());
};
