import type { Accessors } from './accessors';
import type { Elements } from './components';
import type { DracoMesh } from './decode-draco';
import type { Pose } from './mesh-uses';
import type { GltfPrimitive } from './schema';
import { skinned, type Influences, type Vertices } from './skinning';

export interface VertexSource {
  primitive: GltfPrimitive;
  /** Takes the place of the accessors that it covers. */
  draco?: DracoMesh;
  uvSets: number[];
}

export interface MeshContext {
  accessors: Accessors;
  pose: Pose;
  ignore: (text: string) => void;
}

const countOf = ({ values, size }: Elements): number => values.length / size;

/** Adds the weighted morph targets to an attribute. A tangent's target has no fourth component. */
function morphed(base: Elements, semantic: string, { targets }: GltfPrimitive, mesh: MeshContext): Float32Array {
  const count = countOf(base);
  let result = base.values;
  for (const [index, target] of targets.entries()) {
    const weight = mesh.pose.morphWeights.at(index);
    if (!weight || !(semantic in target)) continue;
    const offsets = mesh.accessors.elements(target[semantic]);
    if (countOf(offsets) !== count) {
      mesh.ignore(`${semantic} of morph target ${index} is ignored, since its count does not fit the positions`);
      continue;
    }
    if (result === base.values) result = result.slice();
    const { values, size } = offsets;
    const shared = Math.min(size, base.size);
    for (let vertex = 0; vertex < count; vertex++) {
      for (let k = 0; k < shared; k++) result[vertex * base.size + k] += weight * values[vertex * size + k];
    }
  }
  return result;
}

/** RGB or RGBA in, RGBA within 0 to 1 out. */
function toRgba(colors: Float32Array, vertexCount: number): Float32Array {
  const size = colors.length / vertexCount;
  const rgba = new Float32Array(vertexCount * 4).fill(1);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    for (let k = 0; k < size; k++) rgba[vertex * 4 + k] = Math.min(Math.max(colors[vertex * size + k], 0), 1);
  }
  return rgba;
}

/** The vertices of a primitive that has positions, in their pose. */
export function readVertices({ primitive, draco, uvSets }: VertexSource, mesh: MeshContext): Vertices {
  const elementsOf = (semantic: string): Elements =>
    draco?.attributes[semantic] ?? mesh.accessors.elements(primitive.attributes[semantic]);
  const vertexCount = countOf(elementsOf('POSITION'));
  const attribute = (semantic: string, ...sizes: number[]): Float32Array | undefined => {
    if (!(semantic in primitive.attributes)) return undefined;
    const elements = elementsOf(semantic);
    if (countOf(elements) === vertexCount && sizes.includes(elements.size)) {
      return morphed(elements, semantic, primitive, mesh);
    }
    mesh.ignore(`${semantic} is ignored, since its type or its count does not fit the positions`);
    return undefined;
  };

  const normals = attribute('NORMAL', 3);
  const colors = attribute('COLOR_0', 3, 4);
  const [uv0, uv1, uv2, uv3] = uvSets.map((set) => attribute(`TEXCOORD_${set}`, 2));
  const vertices: Vertices = {
    positions: attribute('POSITION', 3) ?? new Float32Array(),
    attributes: {
      normals,
      // The spec has tangents ignored where there are no normals.
      tangents: normals && attribute('TANGENT', 4),
      ...{ uv0, uv1, uv2, uv3 },
      colors: colors && toRgba(colors, vertexCount),
    },
  };
  if (!mesh.pose.joints) return vertices;
  const sets: Influences[] = [];
  for (;;) {
    const [joints, weights] = [attribute(`JOINTS_${sets.length}`, 4), attribute(`WEIGHTS_${sets.length}`, 4)];
    if (!joints || !weights) return skinned(vertices, sets, mesh.pose.joints);
    sets.push({ joints, weights });
  }
}
