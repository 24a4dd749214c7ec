import type { Affine, Vec3 } from '../../document/vector';
import { cross, length, normalize, scale } from '../../document/vector-math';
import { squareTo } from './decompose';

/** The transform whose -Z is `direction` and whose +Y leans towards `up`, as glTF aims lights and cameras. */
export function aim(position: Vec3, direction: Vec3 = [0, 0, -1], up: Vec3 = [0, 1, 0]): Affine {
  const z: Vec3 = length(direction) > 0 ? normalize(scale(direction, -1)) : [0, 0, 1];
  const y = squareTo(z, up);
  const x = cross(y, z);
  return position.flatMap((offset, row) => [x[row], y[row], z[row], offset]);
}
