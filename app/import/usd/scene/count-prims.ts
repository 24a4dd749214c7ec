import { LIMITS, checkLimit } from '../../limits';
import type { Prim } from '../compose/prim';

/**
 * Refuses a stage with too many prims. Copies of an asset are counted once and multiplied, so that references which
 * double at each level are refused without being unfolded.
 */
export async function countPrims(prim: Prim, known = new Map<string, number>()): Promise<number> {
  const { key, typeName } = prim;
  let count = known.get(key);
  if (count !== undefined) return count;
  count = 1;
  if (typeName === 'Material') return count;
  for await (const child of prim.children()) {
    count += await countPrims(child, known);
    checkLimit(count, LIMITS.usdPrims, 'prims or more');
  }
  if (count > 1) known.set(key, count);
  return count;
}
