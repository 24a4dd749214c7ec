import type { LineTally } from '../text/line-tally';

/** The index of a corner that gives none, or gives 0. As an unsigned number it points at nothing. */
export const ABSENT = -1;
/**
 * A negative index counts back from the latest item, which a chunk can only count from its own start. It is stored
 * as that count less this bias, which puts it below `ABSENT`.
 */
export const RELATIVE_BIAS = 2 ** 30;

export type UnrenderedKind = 'lines' | 'points' | 'free-form curves' | 'free-form surfaces';
/** 'paint' is a line of ZBrush's vertex colours. */
export type StatementKind = 'object' | 'group' | 'smoothing' | 'material' | 'library' | 'paint' | UnrenderedKind;

export interface ChunkFaces {
  /** For each corner, from 0. Those of UVs and normals are empty if no corner has one. */
  vertexIndices: Int32Array;
  uvIndices: Int32Array;
  normalIndices: Int32Array;
  hasRelativeIndices: boolean;
  faces: number;
  /** Empty if all are triangles. */
  faceSizes: Uint32Array;
}

/** What some whole lines of an OBJ file hold. */
export interface ObjChunk extends ChunkFaces {
  positions: Float64Array;
  /** Four for each vertex up to the last that has a colour, as written; NaN where it has none. */
  colors: Float32Array;
  uvs: Float32Array;
  normals: Float32Array;
  /** The other statements. Each has three marks: the faces, corners and vertices of the chunk that come before it. */
  statements: { kinds: StatementKind[]; texts: string[]; marks: Uint32Array };
  lines: number;
  sawDecimalComma: boolean;
  damaged: LineTally;
  unknown: LineTally;
  /** The text ends in the middle of a vertex or a face. */
  isCutOff: boolean;
}
