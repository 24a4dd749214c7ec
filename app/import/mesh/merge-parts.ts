import { emptyBounds, growBounds } from '../../document/bounds';
import type { Vec3 } from '../../document/vector';
import { ATTRIBUTE_NAMES, ATTRIBUTE_SIZES, type MeshData, type VertexAttributes } from '../cache-layout';
import { LIMITS, checkLimit } from '../limits';
import { recenteringOrigin } from '../recentering';
import { soundTriangles, type MeshPart } from './mesh-part';
import { withTangents } from './tangents';

export interface MergedMesh {
  mesh: MeshData;
  /** What was subtracted from the positions. */
  origin: Vec3;
  /** The material of each slot. */
  materials: string[];
  droppedTriangles: number;
}

const totalOf = (parts: MeshPart[], array: 'positions' | 'indices'): number =>
  parts.reduce((total, part) => total + part[array].length / 3, 0);

function originOf(parts: MeshPart[]): Vec3 {
  const bounds = emptyBounds();
  for (const { positions } of parts) {
    for (let i = 0; i < positions.length; i += 3)
      growBounds(bounds, [positions[i], positions[i + 1], positions[i + 2]]);
  }
  return recenteringOrigin(bounds);
}

function recentered(part: MeshPart, origin: Vec3): MeshPart {
  if (origin.every((value) => value === 0)) return part;
  return { ...part, positions: part.positions.map((value, index) => value - origin[index % 3]) };
}

function allFinite(values: Float32Array): boolean {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

/** Zeroes values that are not finite. The tracer replaces a zero normal or tangent with the triangle's own. */
function withFiniteAttributes(part: MeshPart): MeshPart {
  const attributes = { ...part.attributes };
  for (const name of ATTRIBUTE_NAMES) {
    const values = attributes[name];
    if (values && !allFinite(values)) attributes[name] = values.map((value) => (Number.isFinite(value) ? value : 0));
  }
  return { ...part, attributes };
}

/** A part that lacks what another has gets white for colours, and zero for the rest. */
function blankAttributes(parts: MeshPart[], vertexCount: number): VertexAttributes {
  const attributes: VertexAttributes = {};
  for (const name of ATTRIBUTE_NAMES) {
    if (!parts.some((part) => part.attributes[name])) continue;
    attributes[name] = new Float32Array(vertexCount * ATTRIBUTE_SIZES[name]).fill(name === 'colors' ? 1 : 0);
  }
  return attributes;
}

function concatenate(parts: MeshPart[], materials: string[]): MeshData {
  const vertexCount = totalOf(parts, 'positions');
  const triangleCount = totalOf(parts, 'indices');
  checkLimit(vertexCount, LIMITS.meshVertices, 'vertices in one mesh');
  const slots = new Map(materials.map((material, slot) => [material, slot]));
  const mesh: MeshData = {
    positions: new Float32Array(vertexCount * 3),
    indices: new Uint32Array(triangleCount * 3),
    materialSlots: new Uint16Array(triangleCount),
    slotCount: materials.length,
    attributes: blankAttributes(parts, vertexCount),
  };
  let vertex = 0;
  let corner = 0;
  for (const { material, positions, indices, attributes } of parts) {
    mesh.positions.set(positions, vertex * 3);
    for (const name of ATTRIBUTE_NAMES)
      mesh.attributes[name]?.set(attributes[name] ?? [], vertex * ATTRIBUTE_SIZES[name]);
    mesh.materialSlots.fill(slots.get(material) ?? 0, corner / 3, (corner + indices.length) / 3);
    for (let i = 0; i < indices.length; i++) mesh.indices[corner++] = vertex + indices[i];
    vertex += positions.length / 3;
  }
  return mesh;
}

/** Repairs the parts and joins them into one mesh, with a slot for each material. It may hold no triangles. */
export function mergeParts(found: MeshPart[]): MergedMesh {
  checkLimit(totalOf(found, 'indices'), LIMITS.meshTriangles, 'triangles in one mesh');
  const sound = found.map(soundTriangles).filter((part) => part.indices.length > 0);
  const materials = [...new Set(sound.map((part) => part.material))];
  checkLimit(materials.length, LIMITS.meshMaterials, 'materials on one mesh');
  const origin = originOf(sound);
  const parts = sound.map((part) => withTangents(withFiniteAttributes(recentered(part, origin))));
  return {
    mesh: concatenate(parts, materials),
    origin,
    materials,
    droppedTriangles: totalOf(found, 'indices') - totalOf(sound, 'indices'),
  };
}
