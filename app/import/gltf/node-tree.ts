import { IDENTITY, compose, fromColumnMajor, multiply } from '../../document/affine';
import type { Affine } from '../../document/vector';
import { LIMITS, checkLimit } from '../limits';
import { SiblingNames } from '../names';
import type { Placement } from '../scene-builder';
import { quote } from '../wording';
import type { Gltf, GltfNode } from './schema';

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

/** Refuses a loop, or a tree over the limits. A node with several parents counts for each, but is visited once. */
function checkTree(gltf: Gltf, roots: number[]): void {
  // By node: those at and under it, and their levels. A count of -1 marks the ancestors of the node being visited.
  const counts = new Float64Array(gltf.nodes.length);
  const levels = new Uint16Array(gltf.nodes.length);
  const measure = (siblings: number[], depth: number): { count: number; height: number } => {
    const all = { count: 0, height: 0 };
    for (const index of new Set(siblings)) {
      const { name, children } = gltf.nodes[index];
      if (counts[index] < 0) throw new Error(`node ${index}, ${quote(name || 'node')}, is its own ancestor`);
      if (depth + (levels[index] || 1) > LIMITS.nodeDepth) {
        throw new Error(`its nodes nest deeper than the limit of ${LIMITS.nodeDepth}`);
      }
      if (counts[index] === 0) {
        counts[index] = -1;
        const below = measure(children, depth + 1);
        counts[index] = below.count + 1;
        levels[index] = below.height + 1;
      }
      all.count += counts[index];
      all.height = Math.max(all.height, levels[index]);
    }
    checkLimit(all.count, LIMITS.instances, 'nodes or more');
    return all;
  };
  measure(roots, 0);
}

/** The child, if any, that holds the rest of a node whose transform was too much for one. It shares the node's id. */
function continuationOf(gltf: Gltf, { mesh, extensions, children }: GltfNode): number | undefined {
  if (mesh !== undefined || extensions?.KHR_lights_punctual) return undefined;
  return children.find((child) => gltf.nodes[child].extras?.tessera?.continues);
}

/** The nodes under `roots`, parents first. Siblings of one name are told apart as "name", "name#2" and so on. */
function placeNodes(gltf: Gltf, roots: number[]): PlacedNode[] {
  checkTree(gltf, roots);
  const placed: PlacedNode[] = [];
  const visit = (siblings: number[], parent: PlacedNode | null, names = new SiblingNames()): void => {
    const continuation = parent && continuationOf(gltf, parent.node);
    for (const index of new Set(siblings)) {
      const node = gltf.nodes[index];
      const continues = index === continuation;
      const name = continues ? '' : `${parent ? '/' : ''}${names.idOf(node.name || 'node')}`;
      const self: PlacedNode = {
        id: (parent?.id ?? '') + name,
        transform: multiply(parent?.transform ?? IDENTITY, localTransform(node)),
        index,
        node,
        visible: (parent?.visible ?? true) && (node.extensions?.KHR_node_visibility?.visible ?? true),
      };
      placed.push(self);
      if (node.children.length > 0) visit(node.children, self, continues ? names : undefined);
    }
  };
  visit(roots, null);
  return placed;
}

function parentless(gltf: Gltf): number[] {
  const children = new Set(gltf.nodes.flatMap((node) => node.children));
  return [...gltf.nodes.keys()].filter((index) => !children.has(index));
}

/** The nodes of a scene; every node if the file has no scenes; and for a mere library of meshes, each mesh once. */
export function sceneNodes(gltf: Gltf, scene: number): PlacedNode[] {
  if (gltf.nodes.length === 0) {
    const nodes = gltf.meshes.map(({ name }, mesh) => ({ name, mesh, children: [] }));
    return placeNodes({ ...gltf, nodes }, [...nodes.keys()]);
  }
  return placeNodes(gltf, gltf.scenes.at(scene)?.nodes ?? parentless(gltf));
}

/** By node index, and for all the file's nodes, since a skin's joints may lie outside the scene. */
export function worldTransforms(gltf: Gltf): Map<number, Affine> {
  return new Map(placeNodes(gltf, parentless(gltf)).map(({ index, transform }) => [index, transform]));
}
