import { LIMITS, checkLimit } from '../limits';
import type { Positions } from '../mesh/mesh-part';
import { NumberList } from '../text/number-list';

const FIRST_SLOTS = 1024;
/** A gigabyte, with room for more vertices than a mesh may have. */
const MOST_SLOTS = 2 ** 27;

const BATCH = 256;

const wordsOf = ({ buffer, byteOffset, byteLength }: Positions): Int32Array =>
  new Int32Array(buffer, byteOffset, byteLength / 4);

function hashOf(words: Int32Array, first: number, count: number): number {
  let hash = 0;
  for (let k = 0; k < count; k++) {
    hash = Math.imul(hash ^ words[first + k], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return Math.imul(hash, 0x85ebca6b);
}

/** By the hash's top bits, so that slots keep their order in a larger table and moving them runs through memory once. */
const homeOf = (hash: number, slots: Int32Array): number => (hash >>> (Math.clz32(slots.length) + 1)) & ~1;

/** Makes one vertex of all corners at the same position, as they arrive, so that the loose corners are never all held. */
export class Welder<T extends Positions> {
  readonly positions: NumberList<T>;
  readonly corners = new NumberList(Uint32Array);
  /** A hash table with linear probing, kept half empty. A slot is a hash, and a vertex plus one or else 0. */
  private slots = new Int32Array(FIRST_SLOTS * 2);

  /** Of the batch in hand. The last entry only keeps the compiler from dropping the loads that warm the cache. */
  private readonly hashes = new Int32Array(BATCH + 1);

  constructor(type: new (length: number) => T) {
    this.positions = new NumberList(type);
  }

  /** Takes three numbers for each corner, and changes them. `timesMore` is how often as many again may follow. */
  add(points: T, timesMore: number): void {
    const { positions } = this;
    const count = points.length / 3;
    // Positions are compared by their bits, so -0 must become 0.
    for (let i = 0; i < points.length; i++) points[i] += 0;
    const words = wordsOf(points);
    const size = (3 * points.BYTES_PER_ELEMENT) / 4;
    const corners = this.corners.reserve(count, Math.ceil(count * timesMore * 1.25));
    // A closed surface has a vertex for every six corners.
    const known = wordsOf(positions.reserve(points.length, Math.ceil((points.length * timesMore) / 4)));
    let vertices = positions.length / 3;
    let { slots } = this;

    for (let corner = 0, to = this.corners.length; corner < count; corner++) {
      if (corner % BATCH === 0) {
        while ((vertices + BATCH) * 4 > slots.length && slots.length < MOST_SLOTS * 2) slots = this.enlarge();
        this.hashBatch(words.subarray(corner * size, (corner + BATCH) * size), size);
      }
      const first = corner * size;
      const hash = this.hashes[corner % BATCH];
      let slot = homeOf(hash, slots);
      for (; slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1)) {
        if (slots[slot] !== hash) continue;
        const other = (slots[slot + 1] - 1) * size;
        let same = 0;
        while (same < size && known[other + same] === words[first + same]) same++;
        if (same === size) break;
      }
      if (slots[slot + 1] === 0) {
        for (let k = 0; k < size; k++) known[vertices * size + k] = words[first + k];
        slots[slot] = hash;
        slots[slot + 1] = ++vertices;
      }
      corners[to++] = slots[slot + 1] - 1;
    }
    checkLimit(vertices, LIMITS.meshVertices, 'vertices or more');
    positions.length = vertices * 3;
    this.corners.length += count;
  }

  /** Also loads each corner's slot. No load here waits for another, so their cache misses overlap. */
  private hashBatch(words: Int32Array, size: number): void {
    const { hashes, slots } = this;
    const count = words.length / size;
    for (let i = 0; i < count; i++) hashes[i] = hashOf(words, i * size, size);
    let loaded = 0;
    for (let i = 0; i < count; i++) loaded ^= slots[homeOf(hashes[i], slots)];
    hashes[BATCH] = loaded;
  }

  private enlarge(): Int32Array<ArrayBuffer> {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = homeOf(old[from], slots);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    return (this.slots = slots);
  }
}
