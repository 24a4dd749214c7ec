import { topmost } from '../../document/edits/name-paths';
import { nodesUnder, type ObjectTree } from '../../document/edits/object-tree';
import type { Outline } from '../../protocol/frames';
import type { IdImage } from './surveys';

/** Between a cloud's points. Outlining each such gap would paint the whole cloud over. */
const WIDEST_BRIDGED_PIXELS = 12;

/** A copy in which the selected clouds have taken over the short gaps in their rows, and then in their columns. */
function withBridgedClouds({ width, height, ids, paths, clouds }: IdImage, groupOfId: Uint32Array): Uint32Array {
  const bridges = [false, ...paths.map((path, at) => groupOfId[at + 1] > 0 && clouds.has(path))];
  if (!bridges.includes(true)) return ids;
  const bridged = ids.slice();
  function bridgeLine(first: number, stride: number, count: number): void {
    for (let at = first, last = -Infinity; at < first + stride * count; at += stride) {
      const id = bridged[at];
      if (groupOfId[id] === 0) continue;
      if (
        bridges[id] &&
        at - last <= stride * (WIDEST_BRIDGED_PIXELS + 1) &&
        groupOfId[bridged[last]] === groupOfId[id]
      )
        for (let gap = last + stride; gap < at; gap += stride) bridged[gap] = id;
      last = at;
    }
  }
  for (let y = 0; y < height; y++) bridgeLine(y * width, 1, width);
  for (let x = 0; x < width; x++) bridgeLine(x, width, height);
  return bridged;
}

/** Round what shows of each selected object, with all that lies under it. */
export function outlineOf(image: IdImage, tree: ObjectTree, selection: string[]): Outline {
  const { width, height, paths } = image;
  const groups = new Map<string, number>();
  tree.all(topmost(selection)).forEach((top, index) => {
    for (const { path } of nodesUnder(top)) groups.set(path, index + 1);
  });
  const groupOfId = Uint32Array.from([0, ...paths.map((path) => groups.get(path) ?? 0)]);
  const ids = withBridgedClouds(image, groupOfId);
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
