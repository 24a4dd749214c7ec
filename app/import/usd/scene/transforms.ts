import { IDENTITY, compose, fromColumnMajor, invert, multiply, translation } from '../../../document/affine';
import type { Affine, Vec3 } from '../../../document/vector';
import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import type { Numbers } from '../layer';

export const [NO_OFFSET, NO_TURN, NO_SCALE] = [
  [0, 0, 0],
  [0, 0, 0, 1],
  [1, 1, 1],
];

const RESET = '!resetXformStack!';
const INVERT = '!invert!';
const OP_NAME = /^xformOp:(transform|orient|translate|scale|rotate)([XYZ]{0,3})(:|$)/;

/** USD's matrices multiply row vectors, so that their rows are our columns. */
export const matrixAt = (values: Numbers, index = 0): Affine => fromColumnMajor(values.subarray(16 * index));

function rotation(axis: string, degrees: number): Affine {
  const quaternion = [0, 0, 0, Math.cos((degrees * Math.PI) / 360)];
  quaternion['XYZ'.indexOf(axis)] = Math.sin((degrees * Math.PI) / 360);
  return compose(NO_OFFSET, quaternion, NO_SCALE);
}

/** Null if the op is of no known kind, or its value does not fit it. */
function opTransform(name: string, value: Numbers): Affine | null {
  const [, kind, axes] = OP_NAME.exec(name) ?? [];
  if (kind === 'transform') return value.length === 16 ? matrixAt(value) : null;
  if (kind === 'orient') return value.length === 4 ? compose(NO_OFFSET, value, NO_SCALE) : null;
  if (!kind || value.length !== (axes.length === 1 ? 1 : 3)) return null;
  const neutral = kind === 'scale' ? 1 : 0;
  const vector = [...'XYZ'].map((axis, i) =>
    value.length === 3 ? value[i] : axis === axes ? value[0] : neutral,
  ) as Vec3;
  if (kind === 'translate') return translation(vector);
  if (kind === 'scale') return compose(NO_OFFSET, NO_TURN, vector);
  // The angles are always in the order X, Y, Z, and the first axis of the name turns first.
  return [...axes].reduce((inner, axis) => multiply(rotation(axis, vector['XYZ'.indexOf(axis)]), inner), IDENTITY);
}

/** The prim's transform, given its parent's. */
export function transformOf(prim: Prim, parent: Affine, report: Report): Affine {
  if (prim.typeName === 'Scope') return parent;
  let transform = parent;
  for (const op of prim.texts('xformOpOrder') ?? []) {
    if (op === RESET) transform = IDENTITY;
    const name = op.replace(INVERT, '');
    const value = prim.numbers(name);
    if (!value) continue;
    const step = opTransform(name, value);
    if (step) transform = multiply(transform, op === name ? step : invert(step));
    else report.add('ignored', prim.subject(), `its transform step ${quote(op)} is unknown or has the wrong type`);
  }
  return transform;
}

/** The transform of `prim` in the space of the parent of `top`, or of the stage if it is not below `top`. */
export function transformBelow(top: Prim | undefined, prim: Prim, report: Report): Affine {
  const isTop = !prim.parent || prim.path === top?.path;
  return transformOf(prim, isTop ? IDENTITY : transformBelow(top, prim.parent, report), report);
}
