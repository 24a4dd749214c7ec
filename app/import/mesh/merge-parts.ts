import { IDENTITY } from '../../document/affine';
import { emptyBounds, joinBounds } from '../../document/bounds';
import type { Vec3 } from '../../document/vector';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, type AttributeName, type MeshData } from '../cache-layout';
import { LIMITS, checkLimit } from '../limits';
import { recenteringOrigin } from '../recentering';
import { soundTriangles, type MeshPart } from './mesh-part';
import { boundsOfPoints } from './placed-bounds';
import { withTangents, type TangentUvs } from './tangents';

export interface MergedMesh {
  mesh: MeshData;
  /** What was subtracted from the positions. */
  origin: Vec3;
  /** The material of each slot. */
  materials: string[];
  droppedTriangles: number;
  /** The attributes that held a value which was not finite. */
  repairedAttributes: Set<AttributeName>;
}

/** The UVs along which a part with these materials needs tangents, if it does. */
type TangentChooser = (materials: string[]) => TangentUvs | undefined;

const totalOf = (parts: MeshPart[], array: 'positions' | 'indices'): number =>
  parts.reduce((total, part) => total + part[array].length / 3, 0);

function originOf(parts: MeshPart[]): Vec3 {
  const bounds = emptyBounds();
  for (const { positions } of parts) joinBounds(bounds, boundsOfPoints(positions, IDENTITY));
  return recenteringOrigin(bounds);
}

function recentered(part: MeshPart, origin: Vec3): MeshPart {
  if (origin.every((value) => value === 0)) return part;
  const positions = new Float32Array(part.positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) positions[at + axis] = part.positions[at + axis] - origin[axis];
  }
  return { ...part, positions };
}

function allFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

/** Zeroes values that are not finite. The tracer replaces a zero normal or tangent with the triangle's own. */
function withFiniteAttributes(part: MeshPart, repaired: Set<AttributeName>): MeshPart {
  const attributes = { ...part.attributes };
  for (const name of ATTRIBUTE_NAMES) {
    const values = attributes[name];
    if (!values || allFinite(values)) continue;
    attributes[name] = values.map((value) => (Number.isFinite(value) ? value : 0));
    repaired.add(name);
  }
  return { ...part, attributes };
}

function usedMaterials({ materials, materialSlots }: MeshPart): string[] {
  if (!materialSlots) return materials.slice(0, 1);
  const used = new Uint8Array(materials.length);
  for (let triangle = 0; triangle < materialSlots.length; triangle++) used[materialSlots[triangle]] = 1;
  return materials.filter((_, slot) => used[slot]);
}

/** One array for all parts' vertices. A part that lacks the array gets `blank`. A lone part's array is not copied. */
function joinVertices(parts: MeshPart[], arrays: (ArrayLike<number> | undefined)[], size: number, blank = 0) {
  if (parts.length === 1 && arrays[0] instanceof Float32Array) return arrays[0];
  const joined = new Float32Array(totalOf(parts, 'positions') * size);
  let start = 0;
  parts.forEach(({ positions }, index) => {
    const end = start + (positions.length / 3) * size;
    const values = arrays[index];
    if (values) joined.set(values, start);
    else joined.fill(blank, start, end);
    start = end;
  });
  return joined;
}

function joinIndices(parts: MeshPart[]): Uint32Array {
  if (parts.length === 1) return parts[0].indices;
  const joined = new Uint32Array(totalOf(parts, 'indices') * 3);
  let vertex = 0;
  let corner = 0;
  for (const { positions, indices } of parts) {
    for (let i = 0; i < indices.length; i++) joined[corner++] = vertex + indices[i];
    vertex += positions.length / 3;
  }
  return joined;
}

function joinSlots(parts: MeshPart[], materials: string[]): Uint16Array {
  const joined = new Uint16Array(totalOf(parts, 'indices'));
  if (materials.length === 1) return joined;
  const slotOf = new Map(materials.map((material, slot) => [material, slot]));
  let start = 0;
  for (const { materials: own, materialSlots, indices } of parts) {
    const slots = own.map((material) => slotOf.get(material) ?? 0);
    const count = indices.length / 3;
    if (materialSlots) for (let i = 0; i < count; i++) joined[start + i] = slots[materialSlots[i]];
    else joined.fill(slots[0], start, start + count);
    start += count;
  }
  return joined;
}

function concatenate(parts: MeshPart[], materials: string[]): MeshData {
  checkLimit(totalOf(parts, 'positions'), LIMITS.meshVertices, 'vertices in one mesh');
  const attributes: MeshData['attributes'] = {};
  for (const name of ATTRIBUTE_NAMES) {
    const arrays = parts.map((part) => part.attributes[name]);
    if (arrays.some(Boolean)) {
      attributes[name] = joinVertices(parts, arrays, ATTRIBUTE_SIZES[name], name === 'colors' ? 1 : 0);
    }
  }
  const positions = parts.map((part) => part.positions);
  return {
    positions: joinVertices(parts, positions, 3),
    indices: joinIndices(parts),
    materialSlots: joinSlots(parts, materials),
    slotCount: materials.length,
    attributes,
  };
}

/** Repairs the parts and joins them into one mesh, with a slot for each material. It may hold no triangles. */
export function mergeParts(found: MeshPart[], tangentUvs: TangentChooser): MergedMesh {
  checkLimit(totalOf(found, 'indices'), LIMITS.meshTriangles, 'triangles in one mesh');
  const sound = found.map(soundTriangles).filter((part) => part.indices.length > 0);
  const materialsOfParts = sound.map(usedMaterials);
  const materials = [...new Set(materialsOfParts.flat())];
  checkLimit(materials.length, LIMITS.meshMaterials, 'materials on one mesh');
  const origin = originOf(sound);
  const repairedAttributes = new Set<AttributeName>();
  const parts = sound.map((part, index) => {
    const finite = withFiniteAttributes(recentered(part, origin), repairedAttributes);
    const uvs = tangentUvs(materialsOfParts[index]);
    return uvs ? withTangents(finite, uvs) : finite;
  });
  const droppedTriangles = totalOf(found, 'indices') - totalOf(sound, 'indices');
  return { mesh: concatenate(parts, materials), origin, materials, droppedTriangles, repairedAttributes };
}
