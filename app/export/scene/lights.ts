import { areaOf, type Light, type SpotLight } from '../../document/light';
import type { GltfLight } from '../../import/gltf/schema';
import { aim } from './aim';
import type { Item } from './nodes';

const QUARTER_TURN = Math.PI / 2;
/** Radians. glTF's inner cone must be narrower than its outer one. */
const LEAST_PENUMBRA = 1e-4;
/**
 * A spot that fades from an inner cone of cosine c out to 90 degrees has a power of 2 pi (1 - 2 c / 3) times its
 * intensity. At 3/4 that is pi, as for a flat emitter.
 */
const AREA_SPOT = { innerConeAngle: Math.acos(3 / 4), outerConeAngle: QUARTER_TURN };

export function lightItem(light: Light, index: number): Item {
  const transform = aim(
    'position' in light ? light.position : [0, 0, 0],
    'direction' in light ? light.direction : undefined,
    'up' in light ? light.up : undefined,
  );
  const content = { extensions: { KHR_lights_punctual: { light: index } } };
  return { id: light.id, name: light.name || 'Light', transform, content };
}

function coneOf({ innerAngle, outerAngle, radius }: SpotLight): Pick<GltfLight, 'spot' | 'extras'> {
  const outerConeAngle = Math.min(Math.max(outerAngle, LEAST_PENUMBRA), QUARTER_TURN);
  const innerConeAngle = Math.max(Math.min(innerAngle, outerConeAngle - LEAST_PENUMBRA), 0);
  const isExact = innerConeAngle === innerAngle && outerConeAngle === outerAngle;
  return {
    spot: { innerConeAngle, outerConeAngle },
    extras: { tessera: { radius, ...(!isExact && { innerAngle, outerAngle }) } },
  };
}

export function gltfLight(light: Light): GltfLight {
  const gain = Math.max(...light.color, 1);
  const common = {
    name: light.name,
    color: light.color.map((value) => value / gain),
    intensity: light.intensity * gain,
  };
  switch (light.type) {
    case 'point':
      return { ...common, type: 'point', extras: { tessera: { radius: light.radius } } };
    case 'directional':
      return { ...common, type: 'directional', extras: { tessera: { angularRadius: light.angularRadius } } };
    case 'spot':
      return { ...common, type: 'spot', ...coneOf(light) };
    default: {
      const { type, width, height } = light;
      const extras = { tessera: { area: { type, width, height } } };
      return { ...common, type: 'spot', intensity: common.intensity * areaOf(light), spot: AREA_SPOT, extras };
    }
  }
}
