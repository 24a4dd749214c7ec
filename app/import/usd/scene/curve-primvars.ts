import { counted } from '../../../document/counted';
import { gather } from '../../mesh/mesh-part';
import type { Report } from '../../report';
import type { SplineChannel } from '../../strands/splines';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { readItems } from './primvars';

type Interpolation = SplineChannel['interpolation'];

/** The items that each interpolation needs. */
export type ItemCounts = Record<Interpolation, number>;

const FINEST_FIRST: Interpolation[] = ['vertex', 'varying', 'uniform', 'constant'];

/** A primvar of curves, or their `widths`. Exporters often misname the interpolation, so the count of values decides. */
export function readCurveChannel(
  prim: Prim,
  attribute: string,
  size: number,
  needs: ItemCounts,
  report: Report,
): SplineChannel | undefined {
  const items = readItems(prim, attribute, size);
  if (!items) return undefined;
  const values = items.indices ? gather(items.values, size, items.indices) : items.values;
  const count = values.length / size;
  const named = items.interpolation === 'faceVarying' ? 'varying' : items.interpolation;
  const stated = FINEST_FIRST.filter((one) => one === named);
  const interpolation =
    [...stated, ...FINEST_FIRST].find((one) => needs[one] === count) ?? stated.find((one) => needs[one] < count);
  const misfit = `${counted(count, 'value')} for the interpolation ${quote(items.interpolation)}`;
  if (!interpolation) {
    report.add('ignored', prim.subject('mesh'), `its ${quote(attribute)} is left out, with ${misfit}`);
    return undefined;
  }
  if (interpolation !== named) {
    report.add('assumed', prim.subject('mesh'), `its ${quote(attribute)} is read as ${interpolation}, with ${misfit}`);
  }
  return { values, size, interpolation };
}
