import type { LineTally } from '../text/line-tally';

/** The index of a corner that gives none, or gives 0. As an unsigned number it points at nothing. */
export const ABSENT = -1;
/**
 * A negative index counts back from the latest item, which a chunk can only count from its own start. It is stored
 * as that count less this bias, which puts it below `ABSENT`.
 */
export const RELATIVE_BIAS = 2 ** 30;

export function resolveRelative(indices: Int32Array, itemsBefore: number): void {
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] < ABSENT) indices[i] = Math.max(indices[i] + RELATIVE_BIAS + itemsBefore, ABSENT);
  }
}

export const unsigned = ({ buffer, byteOffset, length }: Int32Array): Uint32Array =>
  new Uint32Array(buffer, byteOffset, length);

/** Each statement's place in its chunk: the faces, corners, vertices, `l` statements and their corners before it. */
export const MARKS = 5;

export type UnrenderedKind = 'points' | 'free-form curves' | 'free-form surfaces';
/** 'paint' is a line of ZBrush's vertex colours. */
export type StatementKind = 'object' | 'group' | 'smoothing' | 'material' | 'library' | 'paint' | UnrenderedKind;

export interface ChunkFaces {
  /** For each corner, from 0. Those of UVs and normals are empty if no corner has one. */
  vertexIndices: Int32Array;
  uvIndices: Int32Array;
  normalIndices: Int32Array;
  hasRelativeIndices: boolean;
  faces: number;
  /** Empty for faces that are all triangles. */
  faceSizes: Uint32Array;
}

/** What some whole lines of an OBJ file hold. */
export interface ObjChunk extends ChunkFaces {
  positions: Float64Array;
  /** Four for each vertex up to the last that has a colour, as written; NaN where it has none. */
  colors: Float32Array;
  uvs: Float32Array;
  normals: Float32Array;
  /** The `l` statements, which are listed as faces are. */
  polylines: ChunkFaces;
  /** The other statements, with their MARKS. */
  statements: { kinds: StatementKind[]; texts: string[]; marks: Uint32Array };
  lines: number;
  sawDecimalComma: boolean;
  damaged: LineTally;
  unknown: LineTally;
  /** The text ends in the middle of a vertex, a face or a line. */
  isCutOff: boolean;
}
