// What the steps that reshape a primitive's vertices share.
import type { Vec3 } from '../../document/vector';
import { cross, subtract, vectorAt } from '../../document/vector-math';
import type { MeshData } from '../../import/cache-layout';
import { reindexed, type MeshPart } from '../../import/mesh/mesh-part';

const NONE = -1;
/** The kind of a corner that shares its vertex with no other. */
export const ALONE = -1;

export const cornersOf = ({ indices }: MeshPart, triangle: number): Vec3 => vectorAt(indices, triangle);

export function edgesOf(part: MeshPart, triangle: number): [Vec3, Vec3] {
  const [a, b, c] = cornersOf(part, triangle).map((vertex) => vectorAt(part.positions, vertex));
  return [subtract(b, a), subtract(c, a)];
}

/** Not normalised, and zero for a triangle with no area. */
export const faceNormal = (part: MeshPart, triangle: number): Vec3 => cross(...edgesOf(part, triangle));

export const withAttributes = (part: MeshPart, attributes: MeshPart['attributes']): MeshPart => ({
  ...part,
  attributes: { ...part.attributes, ...attributes },
});

/** Gives each vertex a copy for each kind, of `kinds`, among its corners. `triangles` has one that uses each copy. */
export function splitVertices(part: MeshPart, kinds: number, kindOf: (corner: number) => number) {
  const copyOf = new Int32Array((part.positions.length / 3) * kinds).fill(NONE);
  const order = new Uint32Array(part.indices.length);
  const triangles = new Uint32Array(part.indices.length);
  let copies = 0;
  const indices = part.indices.map((vertex, corner) => {
    const kind = kindOf(corner);
    if (kind !== ALONE) {
      if (copyOf[vertex * kinds + kind] !== NONE) return copyOf[vertex * kinds + kind];
      copyOf[vertex * kinds + kind] = copies;
    }
    order[copies] = vertex;
    triangles[copies] = corner / 3;
    return copies++;
  });
  return { split: reindexed(part, order.subarray(0, copies), indices), triangles: triangles.subarray(0, copies) };
}

/** By slot, for the slots that have triangles. Each part has only its own vertices. */
export function partsBySlot({ positions, indices, materialSlots, slotCount, attributes }: MeshData) {
  const whole: MeshPart = { materials: [], positions, indices, attributes };
  if (slotCount === 1) return new Map([[0, whole]]);
  const filled = new Uint32Array(slotCount);
  for (const slot of materialSlots) filled[slot] += 3;
  const lists = Array.from(filled, (corners) => new Uint32Array(corners));
  filled.fill(0);
  materialSlots.forEach((slot, triangle) => {
    for (let k = 0; k < 3; k++) lists[slot][filled[slot]++] = indices[triangle * 3 + k];
  });

  const renumbered = new Int32Array(positions.length / 3).fill(NONE);
  const parts = new Map<number, MeshPart>();
  for (const [slot, list] of lists.entries()) {
    if (list.length === 0) continue;
    const order = new Uint32Array(list.length);
    let count = 0;
    const own = list.map((vertex) => {
      if (renumbered[vertex] === NONE) order[(renumbered[vertex] = count++)] = vertex;
      return renumbered[vertex];
    });
    for (const vertex of list) renumbered[vertex] = NONE;
    parts.set(slot, reindexed(whole, order.subarray(0, count), own));
  }
  return parts;
}
