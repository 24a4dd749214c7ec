import { topmost } from '../../document/edits/name-paths';
import { nodesUnder, type ObjectTree } from '../../document/edits/object-tree';
import type { Outline } from '../../protocol/frames';
import type { IdImage } from './surveys';

/** Round what shows of each selected object, with all that lies under it. */
export function outlineOf({ width, height, ids, paths }: IdImage, tree: ObjectTree, selection: string[]): Outline {
  const groups = new Map<string, number>();
  tree.all(topmost(selection)).forEach((top, index) => {
    for (const { path } of nodesUnder(top)) groups.set(path, index + 1);
  });
  const groupOfId = Uint32Array.from([0, ...paths.map((path) => groups.get(path) ?? 0)]);
  const edges: number[] = [];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const group = groupOfId[ids[pixel]];
      if (group === 0) continue;
      const isAtRim = x === 0 || y === 0 || x === width - 1 || y === height - 1;
      const isInside =
        !isAtRim &&
        groupOfId[ids[pixel - 1]] === group &&
        groupOfId[ids[pixel + 1]] === group &&
        groupOfId[ids[pixel - width]] === group &&
        groupOfId[ids[pixel + width]] === group;
      if (!isInside) edges.push(pixel);
    }
  }
  return { width, height, pixels: Uint32Array.from(edges) };
}
