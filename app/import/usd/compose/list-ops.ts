import type { ListOp } from '../layer';

/**
 * Applies the edits of `sources`, which come the strongest first. `convert` gives each item its meaning where it was
 * written, or nothing to drop it; items with the same key are the same.
 */
export function composeList<Source, Item, Result>(
  sources: Source[],
  editsOf: (source: Source) => ListOp<Item> | undefined,
  convert: (item: Item, source: Source) => Result | undefined,
  keyOf: (result: Result) => unknown = (result) => result,
): Result[] {
  let list: Result[] = [];
  for (let i = sources.length - 1; i >= 0; i--) {
    const edits = editsOf(sources[i]);
    if (!edits) continue;
    const part = (items: Item[] = []): Result[] => items.flatMap((item) => convert(item, sources[i]) ?? []);
    const without = (results: Result[], others: Result[]): Result[] => {
      const keys = new Set(others.map(keyOf));
      return results.filter((result) => !keys.has(keyOf(result)));
    };
    if (edits.explicit) {
      list = part(edits.explicit);
      continue;
    }
    const [first, last] = [part(edits.prepend), part(edits.append)];
    list = without(list, part(edits.delete));
    list = list.concat(without(part(edits.add), list));
    list = first.concat(without(list, first.concat(last)), last);
  }
  return list;
}
