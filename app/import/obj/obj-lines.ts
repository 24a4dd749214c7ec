import { flipV, gather } from '../mesh/mesh-part';
import { NONE } from '../mesh/polygon-mesh';
import { joinLines } from '../strands/join-lines';
import type { StrandPart } from '../strands/strand-part';
import { NumberList } from '../text/number-list';
import type { FaceRun, Geometry } from '../text/sub-mesh';
import { resolveRelative, unsigned, type ChunkFaces } from './obj-chunk';

/** The `l` statements of a whole file, joined from its chunks. */
export class ObjLines {
  private readonly vertices = new NumberList(Uint32Array);
  private readonly uvs = new NumberList(Uint32Array);
  private readonly sizes = new NumberList(Uint32Array);

  get counts(): { faces: number; corners: number } {
    return { faces: this.sizes.length, corners: this.vertices.length };
  }

  add(lines: ChunkFaces, before: { vertices: number; uvs: number }, chunksLeft: number): void {
    if (lines.hasRelativeIndices) {
      resolveRelative(lines.vertexIndices, before.vertices);
      resolveRelative(lines.uvIndices, before.uvs);
    }
    if (lines.uvIndices.length > 0) {
      this.uvs.padTo(this.vertices.length, NONE);
      this.uvs.append(unsigned(lines.uvIndices), chunksLeft);
    }
    this.vertices.append(unsigned(lines.vertexIndices), chunksLeft);
    this.sizes.append(lines.faceSizes, chunksLeft);
  }

  /** A statement of three vertices or more is a strand. Those of two are joined where they meet. */
  strandsOf(runs: FaceRun[], geometry: Geometry, uvValues: Float32Array): StrandPart[] {
    const { pairs, corners, sizes } = this.sorted(runs);
    const chains = joinLines(gather(this.vertices.view(), 1, pairs), geometry.positions.length / 3);
    return [
      { sizes, ...this.verticesAt(corners, geometry, uvValues) },
      { sizes: chains.sizes, ...this.verticesAt(gather(pairs, 1, chains.corners), geometry, uvValues) },
    ];
  }

  /** The corners of the statements that have two, and those of the others with their sizes. */
  private sorted(runs: FaceRun[]): Record<'pairs' | 'corners' | 'sizes', Uint32Array> {
    const [pairs, corners, sizes] = [0, 1, 2].map(() => new NumberList(Uint32Array));
    for (const { firstFace, faces, firstCorner } of runs) {
      let corner = firstCorner;
      for (const size of this.sizes.values.subarray(firstFace, firstFace + faces)) {
        if (size > 2) sizes.push(size);
        for (const end = corner + size; corner < end; corner++) (size > 2 ? corners : pairs).push(corner);
      }
    }
    return { pairs: pairs.view(), corners: corners.view(), sizes: sizes.view() };
  }

  private verticesAt(
    corners: Uint32Array,
    { positions, colors }: Geometry,
    uvValues: Float32Array,
  ): Omit<StrandPart, 'sizes'> {
    const vertices = gather(this.vertices.view(), 1, corners);
    if (this.uvs.length > 0) this.uvs.padTo(this.vertices.length, NONE);
    const uvs = this.uvs.length > 0 ? gather(this.uvs.view(), 1, corners) : undefined;
    const ownColors = colors && gather(colors.values, 4, vertices);
    return {
      positions: gather(positions, 3, vertices),
      // A corner may give no UV where others do.
      uv0: uvs?.some((uv) => uv !== NONE) ? flipV(gather(uvValues, 2, uvs).map((value) => value || 0)) : undefined,
      colors: ownColors?.some((value) => value < 1) ? ownColors : undefined,
    };
  }
}
