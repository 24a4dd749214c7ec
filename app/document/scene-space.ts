import { IDENTITY, multiply, translation } from './affine';
import type { Scene } from './scene';
import type { Affine } from './vector';
import { scale } from './vector-math';

/** A quarter turn about X: the file's +Z becomes +Y, and its -Y, the front in Z-up tools, becomes +Z. */
const Z_UP_TO_Y_UP: Affine = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0];

/** From the file's own coordinates to scene space. */
export function fileToScene(frame: Pick<Scene, 'upAxis' | 'metresPerUnit' | 'origin'>): Affine {
  const turnAndScale = (frame.upAxis === 'z' ? Z_UP_TO_Y_UP : IDENTITY).map((value) => value * frame.metresPerUnit);
  return multiply(translation(scale(frame.origin, -1)), turnAndScale);
}
