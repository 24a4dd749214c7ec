import { transformDirection, transformPoint } from '../../document/affine';
import type { AreaLight, Light } from '../../document/light';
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

/** From a file's coordinates, so that it lights the model the same in any unit. `toScene` scales by `metresPerUnit`. */
export function lightInScene(light: Light, toScene: Affine, metresPerUnit: number): Light {
  const placed = { ...light };
  if ('position' in placed) placed.position = transformPoint(toScene, placed.position);
  if ('direction' in placed) placed.direction = normalize(transformDirection(toScene, placed.direction));
  if ('radius' in placed) {
    placed.radius *= metresPerUnit;
    placed.intensity *= metresPerUnit ** 2;
  }
  if ('up' in placed) {
    placed.up = normalize(transformDirection(toScene, placed.up));
    placed.width *= metresPerUnit;
    placed.height *= metresPerUnit;
  }
  return placed;
}
