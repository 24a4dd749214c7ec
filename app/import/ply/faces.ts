import { LIMITS, checkLimit } from '../limits';
import { NONE, type Channel } from '../mesh/polygon-mesh';

/** Undefined sizes are all 3. */
type Sizes = Uint32Array | undefined;

/** The triangles of strips, where an index of -1 starts a new one. Those that only turn a strip round are dropped. */
export function stripTriangles(indices: Uint32Array, sizes: Sizes): Uint32Array {
  checkLimit(indices.length, Math.floor(LIMITS.bufferBytes / 12), 'indices in strips');
  const corners = new Uint32Array(indices.length * 3);
  let count = 0;
  for (let row = 0, at = 0; at < indices.length; row++) {
    for (let inStrip = 0, end = at + (sizes?.[row] ?? 3); at < end; at++) {
      inStrip = indices[at] === NONE ? 0 : inStrip + 1;
      if (inStrip < 3) continue;
      const isFlipped = inStrip % 2 === 0;
      const a = indices[at - (isFlipped ? 1 : 2)];
      const b = indices[at - (isFlipped ? 2 : 1)];
      const c = indices[at];
      if (a === b || b === c || c === a) continue;
      corners[count++] = a;
      corners[count++] = b;
      corners[count++] = c;
    }
  }
  return corners.subarray(0, count);
}

/** UVs from a list on each face. A face whose list does not hold two numbers for each corner has none. */
export function cornerUvs(lists: Float32Array, listSizes: Sizes, cornerCount: number, sizes: Sizes): Channel {
  const values = new Float32Array(cornerCount * 2);
  const indices = new Uint32Array(cornerCount).fill(NONE);
  for (let face = 0, at = 0, from = 0; at < cornerCount; face++) {
    const size = sizes?.[face] ?? 3;
    const listSize = listSizes?.[face] ?? 3;
    for (let k = 0; listSize === size * 2 && k < size; k++) {
      values[(at + k) * 2] = lists[from + k * 2];
      values[(at + k) * 2 + 1] = lists[from + k * 2 + 1];
      indices[at + k] = at + k;
    }
    at += size;
    from += listSize;
  }
  return { values, indices };
}
