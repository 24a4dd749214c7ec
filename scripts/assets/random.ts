/** Returns a source of numbers in [0, 1) that repeats from its seed, so the assets rebuild to the same bytes. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48271) % 0x7fffffff; // Park and Miller's minimal standard.
    return state / 0x7fffffff;
  };
}
