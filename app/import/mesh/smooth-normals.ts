import { grown } from './grown';
import { NONE, type Channel, type PolygonMesh } from './polygon-mesh';

/** Faces further apart than this keep a crease. It is under a chamfer's 45 degrees, and over a ten-sided tube's 36. */
export const CREASE_DEGREES = 40;
const CREASE_COSINE_SQUARED = Math.cos((CREASE_DEGREES * Math.PI) / 180) ** 2;
/** Bounds the work at a vertex that thousands of smoothing groups share. */
const MOST_PATCHES = 64;

/** The arc cosine within a few percent, which is enough for a weight. */
const roughAngle = (cosine: number): number => Math.PI / 2 - cosine * (0.9 + 0.6 * cosine * cosine);

/**
 * The patches of faces that are smooth together around each vertex, as sums of their normals. A vertex's first patch
 * has the vertex's own number, and the rest follow in a chain, so an even surface needs no adjacency and one pass.
 */
class Patches {
  sums: Float32Array;
  count: number;
  /** Zero ends a chain. */
  private next: Uint32Array;
  /** Zero marks a patch that no face has joined. */
  private groups: Uint32Array;

  constructor(
    private readonly vertexCount: number,
    private readonly keepsCreases: boolean,
  ) {
    this.count = vertexCount;
    // Room that is never written costs no memory.
    this.sums = new Float32Array(6 * vertexCount);
    this.next = new Uint32Array(2 * vertexCount);
    this.groups = new Uint32Array(2 * vertexCount);
  }

  /** Adds a face's weighted normal to the patch that it fits at a vertex, and returns that patch. */
  join(vertex: number, group: number, x: number, y: number, z: number): number {
    let patch = vertex;
    for (let tried = 1; tried < MOST_PATCHES && !this.fits(patch, group, x, y, z); tried++) {
      patch = this.next[patch] || this.append(patch);
    }
    this.groups[patch] = group;
    this.add(patch, x, y, z);
    return patch;
  }

  /**
   * Faces come in any order, so two patches may have grown together. Joins those and closes the gaps, and gives the new
   * number of each patch past the vertices' own. No face can join after this.
   */
  mergeNeighbors(): Uint32Array {
    const { sums, next, groups, vertexCount } = this;
    const merged = new Uint32Array(this.count - vertexCount);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      for (let last = vertex, patch = next[vertex]; patch !== 0; patch = next[patch]) {
        const [x, y, z] = [sums[3 * patch], sums[3 * patch + 1], sums[3 * patch + 2]];
        let earlier = vertex;
        while (earlier !== patch && !this.fits(earlier, groups[patch], x, y, z)) earlier = next[earlier];
        merged[patch - vertexCount] = earlier;
        if (earlier === patch) {
          last = patch;
        } else {
          this.add(earlier, x, y, z);
          next[last] = next[patch];
        }
      }
    }
    this.count = vertexCount;
    for (let extra = 0; extra < merged.length; extra++) {
      const patch = merged[extra];
      if (patch === vertexCount + extra) {
        for (let k = 0; k < 3; k++) sums[3 * this.count + k] = sums[3 * patch + k];
        merged[extra] = this.count++;
      } else if (patch >= vertexCount) {
        merged[extra] = merged[patch - vertexCount];
      }
    }
    return merged;
  }

  private fits(patch: number, group: number, x: number, y: number, z: number): boolean {
    if (this.groups[patch] !== group) return this.groups[patch] === 0;
    if (!this.keepsCreases) return true;
    const sx = this.sums[3 * patch];
    const sy = this.sums[3 * patch + 1];
    const sz = this.sums[3 * patch + 2];
    const dot = sx * x + sy * y + sz * z;
    return dot * Math.abs(dot) >= CREASE_COSINE_SQUARED * (sx * sx + sy * sy + sz * sz) * (x * x + y * y + z * z);
  }

  private add(patch: number, x: number, y: number, z: number): void {
    this.sums[3 * patch] += x;
    this.sums[3 * patch + 1] += y;
    this.sums[3 * patch + 2] += z;
  }

  private append(last: number): number {
    this.sums = grown(this.sums, 3 * (this.count + 1));
    this.next = grown(this.next, this.count + 1);
    this.groups = grown(this.groups, this.count + 1);
    return (this.next[last] = this.count++);
  }
}

function normalize(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const [x, y, z] = [vectors[at], vectors[at + 1], vectors[at + 2]];
    const length = Math.sqrt(x * x + y * y + z * z) || 1;
    for (let k = 0; k < 3; k++) vectors[at + k] /= length;
  }
  return vectors;
}

/**
 * Normals for a mesh of triangles. A face counts by its area, so that a bevel does not bend the flat beside it, and by
 * its angle at the vertex, so that the way in which a quad was split does not show.
 */
export function smoothNormals({ positions: p, corners, smoothing = 'angle' }: PolygonMesh): Channel {
  const vertexCount = p.length / 3;
  const groups = smoothing instanceof Uint32Array ? smoothing : null;
  const patches = new Patches(vertexCount, smoothing === 'angle');
  let indices: Uint32Array | undefined;
  const assign = (corner: number, patch: number): void => {
    if (patch !== corners[corner]) (indices ??= corners.slice())[corner] = patch;
  };
  for (let first = 0; first < corners.length; first += 3) {
    const a = 3 * corners[first];
    const b = 3 * corners[first + 1];
    const c = 3 * corners[first + 2];
    if (a >= p.length || b >= p.length || c >= p.length) continue;
    const group = groups ? groups[first / 3] : 1;
    if (group === 0) {
      for (let k = 0; k < 3; k++) assign(first + k, NONE);
      continue;
    }
    const ux = p[b] - p[a];
    const uy = p[b + 1] - p[a + 1];
    const uz = p[b + 2] - p[a + 2];
    const vx = p[c] - p[a];
    const vy = p[c + 1] - p[a + 1];
    const vz = p[c + 2] - p[a + 2];
    const uu = ux * ux + uy * uy + uz * uz;
    const vv = vx * vx + vy * vy + vz * vz;
    const uv = ux * vx + uy * vy + uz * vz;
    const atA = roughAngle(uv / Math.sqrt(uu * vv));
    const atB = roughAngle((uu - uv) / Math.sqrt(uu * (uu + vv - 2 * uv)));
    if (!(atA > 0 && atB > 0 && uu + vv < 1e36)) continue;
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    for (let k = 0; k < 3; k++) {
      const angle = k === 0 ? atA : k === 1 ? atB : Math.max(Math.PI - atA - atB, 0.05);
      assign(first + k, patches.join(corners[first + k], group, x * angle, y * angle, z * angle));
    }
  }
  if (indices) {
    const merged = patches.mergeNeighbors();
    for (let corner = 0; corner < indices.length; corner++) {
      const patch = indices[corner];
      if (patch >= vertexCount && patch - vertexCount < merged.length) indices[corner] = merged[patch - vertexCount];
    }
  }
  return { values: normalize(patches.sums.subarray(0, 3 * patches.count)), indices };
}
