import { Primitive } from '@gltf-transform/core';
import type { MeshPart } from '../mesh/mesh-part';
import { storedValues, type FloatReader } from './accessors';
import type { GltfMaterial } from './materials';
import { morphed, skinned, type Pose } from './pose';

const { POINTS, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export interface PrimitiveContext {
  material: GltfMaterial;
  pose: Pose;
  floats: FloatReader;
  warn: (text: string) => void;
}

/** Why a primitive cannot be shown, or null if it can. */
export function whyNotShown(primitive: Primitive): string | null {
  const mode = primitive.getMode();
  if (mode === POINTS) return 'points are not rendered';
  if (![TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(mode)) return 'lines are not rendered';
  return primitive.getAttribute('POSITION')?.getType() === 'VEC3' ? null : 'a primitive with no positions is left out';
}

function triangleIndices(primitive: Primitive, vertexCount: number): Uint32Array {
  const accessor = primitive.getIndices();
  const listed = accessor ? storedValues(accessor) : new Uint32Array(vertexCount).map((_, vertex) => vertex);
  const mode = primitive.getMode();
  if (mode === TRIANGLES) {
    const whole = listed.subarray(0, listed.length - (listed.length % 3));
    return whole instanceof Uint32Array ? whole : new Uint32Array(whole);
  }
  const indices = new Uint32Array(Math.max(0, listed.length - 2) * 3);
  for (let i = 0; i < listed.length - 2; i++) {
    const odd = i % 2;
    indices[i * 3] = listed[mode === TRIANGLE_FAN ? 0 : i];
    indices[i * 3 + 1] = listed[mode === TRIANGLE_FAN ? i + 1 : i + 1 + odd];
    indices[i * 3 + 2] = listed[mode === TRIANGLE_FAN ? i + 2 : i + 2 - odd];
  }
  return indices;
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

/** The triangles of a primitive that can be shown, in its pose. */
export function readPrimitive(primitive: Primitive, { material, pose, floats, warn }: PrimitiveContext): MeshPart {
  const vertexCount = primitive.getAttribute('POSITION')?.getCount() ?? 0;
  const attribute = (semantic: string, ...sizes: number[]): Float32Array | undefined => {
    const accessor = primitive.getAttribute(semantic);
    if (!accessor) return undefined;
    if (accessor.getCount() === vertexCount && sizes.includes(accessor.getElementSize())) {
      return morphed(floats.read(accessor), semantic, primitive, pose.morphWeights);
    }
    warn(`${semantic} is ignored, since its type or its count does not fit the positions`);
    return undefined;
  };

  const normals = attribute('NORMAL', 3);
  const colors = attribute('COLOR_0', 3, 4);
  const [uv0, uv1] = material.uvSets.map((set) => attribute(`TEXCOORD_${set}`, 2));
  const normalMap = material.material.textures.normal;
  const part: MeshPart = {
    material: material.material.id,
    positions: attribute('POSITION', 3) ?? new Float32Array(),
    indices: triangleIndices(primitive, vertexCount),
    attributes: {
      normals,
      // The spec has tangents ignored where there are no normals.
      tangents: normals && attribute('TANGENT', 4),
      uv0,
      uv1,
      colors: colors && toRgba(colors, vertexCount),
    },
    tangentsFrom: normalMap && (normalMap.uvSet === 0 ? 'uv0' : 'uv1'),
  };
  return pose.joints ? skinned(part, primitive, pose.joints) : part;
}
