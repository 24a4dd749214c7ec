import type { Accessor } from '@gltf-transform/core';
import { IDENTITY, compose, fromColumnMajor, multiply } from '../../document/affine';
import { plainText } from '../../document/plain-text';
import type { Affine } from '../../document/vector';
import { LIMITS, checkLimit } from '../limits';
import type { Placement } from '../scene-builder';
import { counted, quote } from '../warnings';
import { toFloats } from './accessors';
import type { Gltf, GltfNode } from './schema';

const INSTANCING_DEFAULTS = { TRANSLATION: [0, 0, 0], ROTATION: [0, 0, 0, 1], SCALE: [1, 1, 1] };

/** A node where it stands. `id` is its name path. */
export interface PlacedNode extends Placement {
  index: number;
  node: GltfNode;
  visible: boolean;
}

function localTransform({ matrix, translation, rotation, scale }: GltfNode): Affine {
  return matrix
    ? fromColumnMajor(matrix)
    : compose(translation ?? [0, 0, 0], rotation ?? [0, 0, 0, 1], scale ?? [1, 1, 1]);
}

/** The characters that give a path its structure are escaped, so no name can pass for another path. */
const pathSegment = (name: string): string => plainText(name).replace(/[/#[%]/g, encodeURIComponent);

/** The nodes under `roots`, parents first. Siblings of one name are told apart as "name", "name#2" and so on. */
function placeNodes(gltf: Gltf, roots: number[]): PlacedNode[] {
  const placed: PlacedNode[] = [];
  const ancestors = new Set<number>();
  const visit = (siblings: number[], parent: PlacedNode | null): void => {
    const namesakes = new Map<string, number>();
    for (const index of new Set(siblings)) {
      const node = gltf.nodes[index];
      const name = pathSegment(node.name || 'node');
      if (ancestors.has(index)) throw new Error(`node ${index}, ${quote(name)}, is its own ancestor`);
      if (ancestors.size >= LIMITS.nodeDepth)
        throw new Error(`its nodes nest deeper than the limit of ${LIMITS.nodeDepth}`);
      if (placed.length >= LIMITS.instances) {
        throw new Error(`it has more nodes than the limit of ${LIMITS.instances.toLocaleString('en')}`);
      }
      const ordinal = (namesakes.get(name) ?? 0) + 1;
      namesakes.set(name, ordinal);
      const self: PlacedNode = {
        id: `${parent ? `${parent.id}/` : ''}${name}${ordinal > 1 ? `#${ordinal}` : ''}`,
        transform: multiply(parent?.transform ?? IDENTITY, localTransform(node)),
        index,
        node,
        visible: (parent?.visible ?? true) && (node.extensions?.KHR_node_visibility?.visible ?? true),
      };
      placed.push(self);
      ancestors.add(index);
      visit(node.children, self);
      ancestors.delete(index);
    }
  };
  visit(roots, null);
  return placed;
}

function parentless(gltf: Gltf): number[] {
  const children = new Set(gltf.nodes.flatMap((node) => node.children));
  return [...gltf.nodes.keys()].filter((index) => !children.has(index));
}

/** The default scene, else the first, else every node; and for a mere library of meshes, each mesh once. */
export function sceneNodes(gltf: Gltf, warn: (text: string) => void): PlacedNode[] {
  if (gltf.nodes.length === 0) {
    const nodes = gltf.meshes.map(({ name }, mesh) => ({ name, mesh, children: [] }));
    return placeNodes({ ...gltf, nodes }, [...nodes.keys()]);
  }
  const index = gltf.scene ?? 0;
  if (gltf.scenes.length > 1)
    warn(`The file has ${counted(gltf.scenes.length, 'scene')}; only scene ${index} is shown.`);
  return placeNodes(gltf, gltf.scenes.length > 0 ? gltf.scenes[index].nodes : parentless(gltf));
}

/** By node index, and for all the file's nodes, since a skin's joints may lie outside the scene. */
export function worldTransforms(gltf: Gltf): Map<number, Affine> {
  return new Map(placeNodes(gltf, parentless(gltf)).map(({ index, transform }) => [index, transform]));
}

function instancingAccessors({ node }: PlacedNode, accessors: Accessor[]): Map<string, Accessor> {
  const attributes = node.extensions?.EXT_mesh_gpu_instancing?.attributes ?? {};
  return new Map(Object.entries(attributes).map(([name, index]) => [name, accessors[index]]));
}

export function placementCount(placed: PlacedNode, accessors: Accessor[]): number {
  const [first] = instancingAccessors(placed, accessors).values();
  return first ? first.getCount() : 1;
}

/** The node itself, or each of its EXT_mesh_gpu_instancing copies. */
export function placementsOf(placed: PlacedNode, accessors: Accessor[]): Placement[] {
  const { id, transform } = placed;
  const attributes = instancingAccessors(placed, accessors);
  if (attributes.size === 0) return [{ id, transform }];
  const count = placementCount(placed, accessors);
  checkLimit(count, LIMITS.instances, 'objects');
  const [offset, rotation, scale] = Object.entries(INSTANCING_DEFAULTS).map(([name, fallback]) => {
    const accessor = attributes.get(name);
    if (!accessor) return () => fallback;
    const values = toFloats(accessor);
    const size = fallback.length;
    if (values.length !== count * size) throw new Error(`the instances of ${quote(id)} do not each have one ${name}`);
    return (copy: number) => values.subarray(copy * size, (copy + 1) * size);
  });
  return Array.from({ length: count }, (_, copy) => ({
    id: `${id}[${copy}]`,
    transform: multiply(transform, compose(offset(copy), rotation(copy), scale(copy))),
  }));
}
