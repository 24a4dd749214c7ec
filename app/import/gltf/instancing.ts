import { compose, multiply } from '../../document/affine';
import type { Placement } from '../scene-builder';
import { quote } from '../wording';
import type { Accessors } from './accessors';
import type { Gltf, GltfNode } from './schema';

const DEFAULTS = { TRANSLATION: [0, 0, 0], ROTATION: [0, 0, 0, 1], SCALE: [1, 1, 1] };

/** The accessors of EXT_mesh_gpu_instancing, by name. */
export const instancingOf = (node: GltfNode): Record<string, number> =>
  node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};

/** Null for a node that is not instanced. */
export function copyCount(gltf: Gltf, node: GltfNode): number | null {
  const first = Object.values(instancingOf(node)).at(0);
  return first === undefined ? null : gltf.accessors[first].count;
}

/** The node itself, or each of its copies. */
export function placementsOf(gltf: Gltf, node: GltfNode, standing: Placement, accessors: Accessors): Placement[] {
  const { id, transform } = standing;
  const count = copyCount(gltf, node);
  if (count === null) return [{ id, transform }];
  const attributes = instancingOf(node);
  const [offset, rotation, scale] = Object.entries(DEFAULTS).map(([name, fallback]) => {
    if (!(name in attributes)) return () => fallback;
    const { values } = accessors.elements(attributes[name]);
    const size = fallback.length;
    if (values.length !== count * size) throw new Error(`the instances of ${quote(id)} do not each have one ${name}`);
    return (copy: number) => values.subarray(copy * size, (copy + 1) * size);
  });
  return Array.from({ length: count }, (_, copy) => ({
    id: `${id}[${copy}]`,
    transform: multiply(transform, compose(offset(copy), rotation(copy), scale(copy))),
  }));
}
