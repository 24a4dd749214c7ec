import type { Channel, PolygonMesh } from '../../mesh/polygon-mesh';

/** A prim's faces in the order in which it lists them, before they have materials. */
export interface Surface extends Pick<PolygonMesh, 'positions' | 'corners' | 'smoothing'> {
  faceSizes: Uint32Array;
  normals?: Channel;
}

/** A negative index becomes one that is out of range. */
export const asIndices = (values: ArrayLike<number>): Uint32Array =>
  values instanceof Int32Array
    ? new Uint32Array(values.buffer, values.byteOffset, values.length)
    : new Uint32Array(values);

/** For each corner, its face. */
export function facesOfCorners({ faceSizes, corners }: Surface): Uint32Array {
  const faces = new Uint32Array(corners.length);
  for (let face = 0, corner = 0; face < faceSizes.length; face++) {
    for (let left = faceSizes[face]; left > 0; left--) faces[corner++] = face;
  }
  return faces;
}
