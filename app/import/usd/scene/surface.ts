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
