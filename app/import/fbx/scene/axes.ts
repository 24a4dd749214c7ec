import { IDENTITY, multiply } from '../../../document/affine';
import type { UpAxis } from '../../../document/model';
import type { Affine } from '../../../document/vector';
import type { Properties } from './properties';

/** For right, up and front: the setting that names the axis, and its value in a Y-up file. */
const DIRECTIONS = [
  ['CoordAxis', 0],
  ['UpAxis', 1],
  ['FrontAxis', 2],
] as const;

const Y_UP_TO_Z_UP: Affine = [1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0];
const METRES_PER_CENTIMETRE = 0.01;

export interface Axes {
  upAxis?: UpAxis;
  metresPerUnit?: number;
  /** Turns or mirrors any other convention into the usual one for `upAxis`. */
  root: Affine;
}

export function readAxes(settings: Properties): Axes {
  const centimetres = settings.number('UnitScaleFactor') ?? NaN;
  const metresPerUnit = centimetres > 0 && centimetres < Infinity ? centimetres * METRES_PER_CENTIMETRE : undefined;
  if (!settings.states('UpAxis')) return { metresPerUnit, root: IDENTITY };

  const axes = DIRECTIONS.map(([name, usual]) => settings.number(name) ?? usual);
  const upAxis = axes[1] === 2 ? 'z' : 'y';
  if (![0, 1, 2].every((axis) => axes.includes(axis))) return { upAxis, metresPerUnit, root: IDENTITY };
  const toYUp = DIRECTIONS.flatMap(([name], row) => {
    const sign = (settings.number(`${name}Sign`) ?? 1) < 0 ? -1 : 1;
    return [0, 1, 2, 3].map((column) => (column === axes[row] ? sign : 0));
  });
  return { upAxis, metresPerUnit, root: upAxis === 'z' ? multiply(Y_UP_TO_Z_UP, toYUp) : toYUp };
}
