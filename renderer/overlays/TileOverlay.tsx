import { counted } from '../../app/document/counted';
import type { FrameSize } from '../../app/protocol/frames';
import { formatDuration, formatMeasure } from '../format';
import { useRenderState } from '../store/render-store';
import { Swatch } from '../widgets/ShareBar';
import { latestTiles, outlineOf, type Tile } from './tiles';

function useTiles(): { tiles: Tile[]; film: FrameSize } {
  const { stats, film } = useRenderState((state) => state.status!);
  return { tiles: latestTiles(stats.launches, film), film };
}

const itemsOf = ({ firstItem, endItem }: Tile) => endItem - firstItem;

export function TileOverlay() {
  const { tiles, film } = useTiles();
  if (tiles.length === 0) return null;
  const [newest, ...earlier] = tiles;
  const outlines = (some: Tile[]) => some.map((tile) => outlineOf(tile, film)).join('');
  return (
    <svg
      className="tiles"
      role="img"
      aria-label="Tiles"
      viewBox={`0 0 ${film.width} ${film.height}`}
      preserveAspectRatio="xMidYMid slice"
    >
      <path className="even" d={outlines(earlier.filter(({ isOdd }) => !isOdd))} />
      <path className="odd" d={outlines(earlier.filter(({ isOdd }) => isOdd))} />
      {itemsOf(newest) >= film.width * film.height && <rect className="whole" {...film} />}
      <path className="newest" d={outlineOf(newest, film)} />
    </svg>
  );
}

function coverageOf(items: number, pixels: number): string {
  if (items < pixels) return `One sample of ${formatMeasure((100 * items) / pixels)}% of the image`;
  const samples = Math.floor(items / pixels);
  const whole = `${counted(samples, 'sample')} of the whole image`;
  return items % pixels === 0 ? whole : `${whole}, and one more where it is tinted`;
}

export function TileLegend() {
  const { tiles, film } = useTiles();
  if (tiles.length === 0) return null;
  const [newest] = tiles;
  return (
    <section className="card legend" aria-label="Key to the tiles">
      <h2>
        <Swatch color="var(--tile)" />
        Latest tile <span className="faint">in {formatDuration(newest.ms)}</span>
      </h2>
      <p>{coverageOf(itemsOf(newest), film.width * film.height)}</p>
      {tiles.length > 1 && <p className="faint">Light and dark bands are the tiles before it.</p>}
    </section>
  );
}
