import { counted } from '../../document/counted';
import type { ReadChoices } from '../../document/model';
import { consecutive } from '../mesh/corners';
import type { MeshPart } from '../mesh/mesh-part';
import type { Gltf, GltfPrimitive } from './schema';
import { readVertices, type MeshContext, type VertexSource } from './vertices';

const [POINTS, TRIANGLES, TRIANGLE_FAN] = [0, 4, 6];
export const [LINES, LINE_LOOP] = [1, 2];
export const BLANK_DATA = 'some or all of its data is only zeros, as in an unfinished download';

export interface PrimitiveSource extends VertexSource {
  material: string;
}

export const isPoints = ({ mode }: GltfPrimitive): boolean => mode === POINTS;
export const isLines = ({ mode }: GltfPrimitive): boolean => mode > POINTS && mode < TRIANGLES;

export function accessorsOf({ attributes, indices, targets }: GltfPrimitive): number[] {
  const ofVertices = [attributes, ...targets].flatMap((set) => Object.values(set));
  return indices === undefined ? ofVertices : [...ofVertices, indices];
}

/** Why a primitive cannot be shown, or null if it can. */
export function whyNotShown(gltf: Gltf, primitive: GltfPrimitive, { beforeStrands }: ReadChoices): string | null {
  const { attributes, extensions } = primitive;
  if (isLines(primitive) && beforeStrands) return 'lines are not rendered';
  if (isLines(primitive) && extensions?.KHR_draco_mesh_compression) return 'lines are left out, since Draco holds none';
  const positions = 'POSITION' in attributes ? gltf.accessors[attributes.POSITION] : null;
  const stored = positions?.bufferView ?? positions?.sparse ?? extensions?.KHR_draco_mesh_compression;
  return positions?.type === 'VEC3' && stored !== undefined ? null : 'a primitive with no positions is left out';
}

/** Its points, lines or triangles, as the JSON gives them, for a primitive that can be shown. */
export function shapeCount(gltf: Gltf, { mode, attributes, indices }: GltfPrimitive): number {
  const { count } = gltf.accessors[indices ?? attributes.POSITION];
  if (mode === LINES) return Math.floor(count / 2);
  if (mode < TRIANGLES) return count;
  return mode === TRIANGLES ? Math.floor(count / 3) : Math.max(0, count - 2);
}

function triangleIndices({ primitive, draco }: VertexSource, vertexCount: number, mesh: MeshContext): Uint32Array {
  if (draco?.indices.length === 0) mesh.ignore('a compressed primitive with no triangles is left out');
  if (draco) return draco.indices;
  const listed = primitive.indices === undefined ? consecutive(vertexCount) : mesh.accessors.indices(primitive.indices);
  const hasBlankIndices = listed.length >= 3 && listed.every((index) => index === 0);
  if (hasBlankIndices || mesh.accessors.isBlank(primitive.attributes.POSITION)) mesh.ignore(BLANK_DATA);
  if (primitive.mode === TRIANGLES) {
    const spare = listed.length % 3;
    if (spare > 0) mesh.ignore(`left out a last triangle that has only ${counted(spare, 'corner')}`);
    return listed.subarray(0, listed.length - spare);
  }
  const fan = primitive.mode === TRIANGLE_FAN;
  const indices = new Uint32Array(Math.max(0, listed.length - 2) * 3);
  for (let i = 0; i < listed.length - 2; i++) {
    const odd = i % 2;
    indices[i * 3] = listed[fan ? 0 : i];
    indices[i * 3 + 1] = listed[fan ? i + 1 : i + 1 + odd];
    indices[i * 3 + 2] = listed[fan ? i + 2 : i + 2 - odd];
  }
  return indices;
}

/** Primitives that differ only in their triangles and materials. */
function readPart(sources: PrimitiveSource[], mesh: MeshContext): MeshPart {
  const vertices = readVertices(sources[0], mesh);
  const lists = sources.map((source) => triangleIndices(source, vertices.positions.length / 3, mesh));
  if (sources.length === 1) return { ...vertices, indices: lists[0], materials: [sources[0].material] };

  const indices = new Uint32Array(lists.reduce((total, list) => total + list.length, 0));
  const materialSlots = new Uint16Array(indices.length / 3);
  const slots = new Map<string, number>();
  let corner = 0;
  sources.forEach(({ material }, at) => {
    const slot = slots.get(material) ?? slots.size;
    slots.set(material, slot);
    indices.set(lists[at], corner);
    materialSlots.fill(slot, corner / 3, (corner + lists[at].length) / 3);
    corner += lists[at].length;
  });
  return { ...vertices, indices, materialSlots, materials: [...slots.keys()] };
}

/** Groups the primitives that share their vertices, so that those are posed and checked once. */
export function byVertices<Source extends VertexSource>(sources: Source[]): Source[][] {
  const groups = new Map<unknown, Source[]>();
  for (const source of sources) {
    const key = source.draco ?? JSON.stringify([source.primitive.attributes, source.primitive.targets, source.uvSets]);
    const group = groups.get(key) ?? [];
    groups.set(key, group);
    group.push(source);
  }
  return [...groups.values()];
}

export function readParts(sources: PrimitiveSource[], mesh: MeshContext): MeshPart[] {
  return byVertices(sources).map((group) => readPart(group, mesh));
}
