import { areaOf, type Light } from '../../document/light';
import type { Vec3 } from '../../document/vector';
import { lightPose } from '../light/placing';
import type { PlacedNode } from './node-tree';
import type { Reading } from './reading';
import type { GltfLight } from './schema';

function lightAt({ id, node, transform }: PlacedNode, source: GltfLight): Light {
  const {
    type,
    color = [1, 1, 1],
    intensity = 1,
    spot: { innerConeAngle = 0, outerConeAngle = Math.PI / 4 } = {},
  } = source;
  const own = source.extras?.tessera ?? {};
  const { radius = 0, angularRadius = 0, innerAngle = innerConeAngle, outerAngle = outerConeAngle, area } = own;
  const { position, direction, up } = lightPose(transform);
  const common = { id, name: source.name || node.name || 'Light', color: color as Vec3, intensity };
  if (type === 'directional') return { ...common, type, direction, angularRadius };
  if (type === 'point') return { ...common, type, position, radius };
  if (area) return { ...common, ...area, position, direction, up, intensity: intensity / (areaOf(area) || 1) };
  return { ...common, type, position, radius, direction, innerAngle, outerAngle };
}

/** KHR_lights_punctual: one light for each visible node that names one. */
export function addLights(nodes: PlacedNode[], { gltf, builder, context }: Reading): void {
  const lights = gltf.extensions?.KHR_lights_punctual?.lights ?? [];
  for (const placed of nodes) {
    const reference = placed.node.extensions?.KHR_lights_punctual;
    if (reference === undefined || !placed.visible) continue;
    const source = reference && lights.at(reference.light);
    if (source) builder.addLight(lightAt(placed, source));
    else
      context.report.add(
        'ignored',
        { type: 'object', name: placed.id },
        'its light is left out, since it is not valid glTF',
      );
  }
}
