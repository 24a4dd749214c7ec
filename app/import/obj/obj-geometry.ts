import { NONE, type Channel } from '../mesh/polygon-mesh';
import { FaceSizes } from '../text/face-sizes';
import { NumberList } from '../text/number-list';
import type { Geometry } from '../text/sub-mesh';
import { linearizeColors, linearOf } from '../text/vertex-colors';
import { resolveRelative, unsigned, type ObjChunk } from './obj-chunk';
import { ObjLines } from './obj-lines';

const bytesOf = ({ buffer, byteOffset, byteLength }: Int32Array): Buffer => Buffer.from(buffer, byteOffset, byteLength);

/** Normals or UVs. Scans index them as they do their vertices, and such indices are not stored a second time. */
class Attribute {
  private readonly values = new NumberList(Float32Array);
  private readonly indices = new NumberList(Uint32Array);
  /** How many of the first corners are known to repeat their vertex's index. */
  private repeating = 0;

  constructor(private readonly size: number) {}

  get count(): number {
    return this.values.length / this.size;
  }

  view(): Float32Array {
    return this.values.view();
  }

  /** `corners` are those before the chunk. */
  add(values: Float32Array, indices: Int32Array, chunk: ObjChunk, corners: Uint32Array, chunksLeft: number): void {
    if (chunk.hasRelativeIndices) resolveRelative(indices, this.count);
    this.values.append(values, chunksLeft);
    if (indices.length === 0) return;
    if (this.repeating === corners.length && bytesOf(indices).equals(bytesOf(chunk.vertexIndices))) {
      this.repeating += indices.length;
    } else {
      this.spellOut(corners);
      this.indices.append(unsigned(indices), chunksLeft);
    }
  }

  channel(corners: Uint32Array, vertexCount: number): Channel | undefined {
    if (this.count === 0 || this.repeating + this.indices.length === 0) return undefined;
    const values = this.values.view();
    if (this.repeating === corners.length)
      return this.count === vertexCount ? { values } : { values, indices: corners };
    this.spellOut(corners);
    return { values, indices: this.indices.view() };
  }

  /** For a file with no faces, whose items can only go with the vertices in their order. */
  perVertex(vertexCount: number): Float32Array | undefined {
    return this.count === vertexCount ? this.values.view() : undefined;
  }

  /** How many corners name an item that is not there. */
  strayIndices({ corners, positions }: Geometry): number {
    if (this.indices.length === 0 && this.count * 3 >= positions.length) return 0;
    const indices = this.indices.length > 0 ? this.indices.view() : corners.subarray(0, this.repeating);
    const { count } = this;
    let stray = 0;
    for (let i = 0; i < indices.length; i++) if (indices[i] >= count && indices[i] !== NONE) stray++;
    return stray;
  }

  private spellOut(corners: Uint32Array): void {
    if (this.indices.length === 0) this.indices.append(corners.subarray(0, this.repeating));
    this.indices.padTo(corners.length, NONE);
  }
}

/** The vertices, faces and lines of a whole file, joined from its chunks. */
export class ObjGeometry {
  readonly uvs = new Attribute(2);
  readonly normals = new Attribute(3);
  readonly lines = new ObjLines();
  private readonly positions = new NumberList(Float64Array);
  private readonly colors = new NumberList(Float32Array);
  private readonly corners = new NumberList(Uint32Array);
  private readonly faceSizes = new FaceSizes();
  /** ZBrush's colours, as MRGB bytes, by the number of vertices before them. They are for the last of those. */
  private readonly paint = new Map<number, Buffer[]>();

  get counts(): { faces: number; corners: number; vertices: number } {
    return { faces: this.faceSizes.count, corners: this.corners.length, vertices: this.positions.length / 3 };
  }

  add(chunk: ObjChunk, chunksLeft: number): void {
    const { vertices } = this.counts;
    this.lines.add(chunk.polylines, { vertices, uvs: this.uvs.count }, chunksLeft);
    if (chunk.hasRelativeIndices) resolveRelative(chunk.vertexIndices, vertices);
    this.uvs.add(chunk.uvs, chunk.uvIndices, chunk, this.corners.view(), chunksLeft);
    this.normals.add(chunk.normals, chunk.normalIndices, chunk, this.corners.view(), chunksLeft);
    this.corners.append(unsigned(chunk.vertexIndices), chunksLeft);
    this.positions.append(chunk.positions, chunksLeft);
    if (chunk.colors.length > 0) {
      this.colors.padTo(vertices * 4, NaN);
      this.colors.append(chunk.colors, chunksLeft);
    }
    if (chunk.faceSizes.length > 0) this.faceSizes.append(chunk.faceSizes, chunksLeft);
    else this.faceSizes.add(3, chunk.faces);
  }

  addPaint(hex: string, verticesBefore: number): void {
    const lines = this.paint.get(verticesBefore) ?? [];
    lines.push(Buffer.from(hex, 'hex'));
    this.paint.set(verticesBefore, lines);
  }

  /** A vertex with no colour, in a file where others have one, is white. */
  finish(): Geometry {
    const { vertices } = this.counts;
    const corners = this.corners.view();
    return {
      positions: this.positions.view(),
      corners,
      faceSizes: this.faceSizes.view(),
      uv0: this.uvs.channel(corners, vertices),
      normals: this.normals.channel(corners, vertices),
      colors: this.colors.length + this.paint.size > 0 ? { values: this.linearColors(vertices) } : undefined,
    };
  }

  private linearColors(vertices: number): Float32Array {
    this.colors.padTo(vertices * 4, NaN);
    const colors = linearizeColors(this.colors.view());
    for (const [end, lines] of this.paint) {
      const mrgb = Buffer.concat(lines);
      const count = Math.min(Math.floor(mrgb.length / 4), end);
      for (let i = 0; i < count; i++) {
        for (let k = 0; k < 3; k++) colors[(end - count + i) * 4 + k] = linearOf(mrgb[i * 4 + 1 + k] / 255);
      }
    }
    return colors;
  }
}
