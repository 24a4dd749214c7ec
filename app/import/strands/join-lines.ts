/** Strands that run through the corners of some lines. */
export interface Chains {
  corners: Uint32Array;
  /** The corners of each strand. */
  sizes: Uint32Array;
}

const NO_PARTNER = -1;
const FORK = 0xffff_ffff;

/** For each corner, the other one at its vertex, where there are just two. */
function partnersOf(ends: Uint32Array, vertexCount: number): Int32Array {
  let [least, most] = [vertexCount, 0];
  for (const vertex of ends) {
    if (vertex < least) least = vertex;
    if (vertex > most && vertex < vertexCount) most = vertex;
  }
  const partners = new Int32Array(ends.length).fill(NO_PARTNER);
  const firstPlusOne = new Uint32Array(Math.max(most - least + 1, 0));
  for (let corner = 0; corner < ends.length; corner++) {
    const vertex = ends[corner];
    if (vertex >= vertexCount || vertex === ends[corner ^ 1] || firstPlusOne[vertex - least] === FORK) continue;
    const first = firstPlusOne[vertex - least] - 1;
    if (first < 0) {
      firstPlusOne[vertex - least] = corner + 1;
    } else if (partners[first] === NO_PARTNER) {
      partners[first] = corner;
      partners[corner] = first;
    } else {
      partners[partners[first]] = NO_PARTNER;
      partners[first] = NO_PARTNER;
      firstPlusOne[vertex - least] = FORK;
    }
  }
  return partners;
}

/**
 * Joins lines, given as two vertices each, wherever just two meet. They may come in any order and direction, and a
 * strand whose lines agree in direction keeps it. The result's corners are places in `ends`.
 */
export function joinLines(ends: Uint32Array, vertexCount: number): Chains {
  const partners = partnersOf(ends, vertexCount);
  const isTaken = new Uint8Array(ends.length / 2);
  const corners = new Uint32Array(ends.length);
  const sizes = new Uint32Array(isTaken.length);
  let [count, strands] = [0, 0];
  const follow = (start: number): void => {
    if (isTaken[start >> 1]) return;
    const root = count;
    corners[count++] = start;
    for (let corner = start; corner !== NO_PARTNER && !isTaken[corner >> 1]; corner = partners[corner ^ 1]) {
      isTaken[corner >> 1] = 1;
      corners[count++] = corner ^ 1;
    }
    sizes[strands++] = count - root;
  };
  for (const side of [0, 1]) {
    for (let corner = side; corner < ends.length; corner += 2) if (partners[corner] === NO_PARTNER) follow(corner);
  }
  // What is left are rings.
  for (let corner = 0; corner < ends.length; corner += 2) follow(corner);
  return { corners: corners.subarray(0, count), sizes: sizes.subarray(0, strands) };
}
