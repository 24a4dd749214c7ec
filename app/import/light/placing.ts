import { transformDirection, transformPoint } from '../../document/affine';
import type { AreaLight } from '../../document/light';
import type { Affine } from '../../document/vector';
import { normalize } from '../../document/vector-math';

/** Of a light that shines down the -Z of its transform, with +Y up. */
export function lightPose(transform: Affine): Pick<AreaLight, 'position' | 'direction' | 'up'> {
  return {
    position: transformPoint(transform, [0, 0, 0]),
    direction: normalize(transformDirection(transform, [0, 0, -1])),
    up: normalize(transformDirection(transform, [0, 1, 0])),
  };
}
