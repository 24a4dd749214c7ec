import type { Positions } from './mesh-part';

/** An index that is out of every range. */
export const NONE = 0xffff_ffff;

/** An attribute of a mesh's corners. */
export interface Channel {
  values: Float32Array;
  /** For each corner, its item in `values`; one out of range stands for "none". Without this, it is the corner's vertex. */
  indices?: Uint32Array;
}

/**
 * Faces of any size with separately indexed attributes, as most formats store them. The builder triangulates them,
 * smooths them where they have no normals, and drops what is unsound. It changes none of the arrays, which may be shared.
 */
export interface PolygonMesh {
  /** Three for each vertex. Doubles keep the detail of a model that is far from its origin. */
  positions: Positions;
  /** The vertex of each corner, face after face, counter-clockwise from the front. */
  corners: Uint32Array;
  /** The corners of each face. Without this, all are triangles. */
  faceSizes?: Uint32Array;
  /** Ids from the builder. At least one. */
  materials: string[];
  /** For each face, an index into `materials`. Without this, all use the first. */
  faceMaterials?: Uint16Array;
  /** Three for each item. */
  normals?: Channel;
  /** Two for each item, with v running up the image. */
  uv0?: Channel;
  uv1?: Channel;
  uv2?: Channel;
  uv3?: Channel;
  /** Linear RGBA. They multiply the base colour. */
  colors?: Channel;
  /**
   * How corners with no normal get one. The default is 'angle', which keeps creases. Groups are for each face: faces
   * of one group are smooth together, and group 0 is flat.
   */
  smoothing?: 'angle' | 'smooth' | 'flat' | Uint32Array;
}
