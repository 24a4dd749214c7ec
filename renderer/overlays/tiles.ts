// Where launches' tiles lie on the film. `LaunchRecord` gives the order of the work items.
import type { LaunchRecord, TracerStats } from '../../app/document/stats';
import type { FrameSize } from '../../app/protocol/frames';

const STRIP_ROWS = 4;

export interface Tile extends LaunchRecord {
  /** Differs between neighbours, and stays the same as more launches come. */
  isOdd: boolean;
}

/** The newest tile first, and then as many earlier ones of this film as fit beside it, with no pixel covered twice. */
export function latestTiles({ count, recent }: TracerStats['launches'], { width, height }: FrameSize): Tile[] {
  const tiles = recent
    .slice(Math.max(recent.length - count, 0))
    .map((launch, index, { length }) => ({ ...launch, isOdd: (count - length + index) % 2 === 1 }))
    .filter(({ firstItem, endItem }) => endItem > firstItem)
    .reverse();
  if (tiles.length === 0) return [];
  const [newest, ...earlier] = tiles;
  const oldestItem = newest.endItem - width * height;
  const inView = earlier.filter(({ endItem }) => endItem > oldestItem);
  return [newest, ...inView.map((tile) => ({ ...tile, firstItem: Math.max(tile.firstItem, oldestItem) }))];
}

/** The column and the rows of the strip in which a rank lies. */
function placeOf(rank: number, { width, height }: FrameSize): { x: number; top: number; bottom: number } {
  const top = Math.floor(rank / (width * STRIP_ROWS)) * STRIP_ROWS;
  const bottom = Math.min(top + STRIP_ROWS, height);
  return { x: Math.floor((rank - top * width) / (bottom - top)), top, bottom };
}

/** The ranks from `first` to `last`, in whole columns of their strips: shaped like selected lines of text. */
function outlineOfRanks(first: number, last: number, film: FrameSize): string {
  const [from, to] = [placeOf(first, film), placeOf(last, film)];
  if (from.top === to.top) return `M${from.x} ${from.top}H${to.x + 1}V${to.bottom}H${from.x}Z`;
  return `M${from.x} ${from.top}H${film.width}V${to.top}H${to.x + 1}V${to.bottom}H0V${from.bottom}H${from.x}Z`;
}

/** An SVG path round the pixels that a tile gives one more sample than the rest. Empty if it gives all the same. */
export function outlineOf({ firstItem, endItem }: LaunchRecord, film: FrameSize): string {
  const pixels = film.width * film.height;
  const [first, end] = [firstItem % pixels, endItem % pixels];
  if (first === end) return '';
  if (first < end) return outlineOfRanks(first, end - 1, film);
  return outlineOfRanks(first, pixels - 1, film) + (end > 0 ? outlineOfRanks(0, end - 1, film) : '');
}
