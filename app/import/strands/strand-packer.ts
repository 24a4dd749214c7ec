import type { Vec3 } from '../../document/vector';
import type { StrandData } from '../cache-layout';
import { LIMITS } from '../limits';
import { isSound } from '../mesh/mesh-part';
import type { StrandPart } from './strand-part';

/** The square of a shorter segment's length is no normal float. */
const SHORTEST_SQUARED = 1e-36;

/** Repairs strands and lays them out as the tracer reads them, in one pass. */
export class StrandPacker {
  strands = 0;
  readonly faults = { vertices: 0, repeats: 0, dots: 0, widthless: 0, negativeWidths: 0, badWidths: 0, attributes: 0 };
  private readonly points: Float32Array;
  private readonly uv0?: Float32Array;
  private readonly colors?: Float32Array;
  private count = 0;
  /** The first vertex of the strand under way, and its greatest radius. */
  private root = 0;
  private widest = 0;

  /** `width` stands in where a part has none that can be used. */
  constructor(
    parts: StrandPart[],
    private readonly origin: Vec3,
    private readonly width: number,
  ) {
    const room = parts.reduce((total, { positions }) => total + positions.length / 3, 0);
    this.points = new Float32Array(4 * room);
    if (parts.some(({ uv0 }) => uv0)) this.uv0 = new Float32Array(2 * room);
    if (parts.some(({ colors }) => colors)) this.colors = new Float32Array(4 * room);
    for (const part of parts) this.addPart(part);
  }

  data(): StrandData {
    const { count } = this;
    return {
      points: this.points.subarray(0, 4 * count),
      uv0: this.uv0?.subarray(0, 2 * count),
      colors: this.colors?.subarray(0, 4 * count),
    };
  }

  /** A strand is cut in two at a vertex that is not sound, since nothing tells where it ran. */
  private addPart(part: StrandPart): void {
    const { positions, sizes } = part;
    const colorSize = (3 * (part.colors?.length ?? 0)) / positions.length;
    for (let strand = 0, vertex = 0; strand < sizes.length; strand++) {
      let isCut = false;
      for (const end = vertex + sizes[strand]; vertex < end; vertex++) {
        if (isSound(positions, vertex)) {
          if (this.addPoint(part, vertex)) this.addAttributes(part, vertex, colorSize);
        } else {
          this.faults.vertices++;
          this.endStrand((isCut = true));
        }
      }
      this.endStrand(isCut);
    }
  }

  private radiusOf(widths: Float32Array | undefined, vertex: number): number {
    const width = widths ? widths[widths.length === 1 ? 0 : vertex] : this.width;
    if (!(Math.abs(width) <= LIMITS.coordinate / 2)) {
      this.faults.badWidths++;
      return this.width / 2;
    }
    if (width < 0) this.faults.negativeWidths++;
    return Math.abs(width) / 2;
  }

  /** False if it only repeats the vertex before it, which then gets the greater radius. */
  private addPoint({ positions, widths }: StrandPart, vertex: number): boolean {
    const { points, origin } = this;
    const at = 4 * this.count;
    for (let axis = 0; axis < 3; axis++) points[at + axis] = positions[3 * vertex + axis] - origin[axis];
    points[at + 3] = this.radiusOf(widths, vertex);
    this.widest = Math.max(this.widest, points[at + 3]);
    if (this.count > this.root) {
      let squared = 0;
      for (let k = at; k < at + 3; k++) squared += (points[k] - points[k - 4]) ** 2;
      if (squared < SHORTEST_SQUARED) {
        points[at - 1] = Math.max(points[at - 1], points[at + 3]);
        this.faults.repeats++;
        return false;
      }
    }
    this.count++;
    return true;
  }

  private addAttributes(part: StrandPart, vertex: number, colorSize: number): void {
    const { uv0, colors } = this;
    const at = this.count - 1;
    for (let k = 0; uv0 && k < 2; k++) uv0[2 * at + k] = part.uv0 ? this.finite(part.uv0[2 * vertex + k], 0) : 0;
    for (let k = 0; colors && k < 4; k++) {
      const value = part.colors && k < colorSize ? this.finite(part.colors[colorSize * vertex + k], 1) : 1;
      colors[4 * at + k] = Math.min(Math.max(value, 0), 1);
    }
  }

  private finite(value: number, fallback: number): number {
    if (Number.isFinite(value)) return value;
    this.faults.attributes++;
    return fallback;
  }

  private endStrand(isCut: boolean): void {
    const size = this.count - this.root;
    if (size >= 2 && this.widest > 0) {
      this.points[4 * this.count - 1] *= -1;
      this.root = this.count;
      this.strands++;
    } else {
      if (size >= 2) this.faults.widthless++;
      else if (!isCut) this.faults.dots++;
      this.count = this.root;
    }
    this.widest = 0;
  }
}
