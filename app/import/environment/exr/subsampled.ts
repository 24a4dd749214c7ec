// Channels that are coarser than the image: in practice, chroma at half the resolution of luminance.
import type { PutRun } from '../float-source';
import { planeSize, planeValues, type Area, type Block, type Channel } from './block';

/** One whole channel, since interpolation crosses from block to block. */
interface Grid {
  channel: Channel;
  width: number;
  height: number;
  values: Float32Array;
  filled: number;
}

function emptyGrid(window: Area, channel: Channel): Grid {
  const { width, height } = planeSize(window, channel);
  return { channel, width, height, values: new Float32Array(width * height), filled: 0 };
}

/** At 0, an infinite `b` does not spoil `a`. */
const mix = (a: number, b: number, amount: number): number => (amount === 0 ? a : a + (b - a) * amount);

/** Interpolates one row of the image into one component of an RGBA run. */
function readRow({ channel, width, height, values }: Grid, y: number, run: Float32Array, component: number): void {
  const row = Math.floor(y / channel.ySampling);
  const [above, below] = [row * width, Math.min(row + 1, height - 1) * width];
  const at = (column: number): number =>
    mix(values[above + column], values[below + column], y / channel.ySampling - row);
  for (let x = 0; x < run.length / 4; x++) {
    const column = Math.floor(x / channel.xSampling);
    run[4 * x + component] = mix(at(column), at(Math.min(column + 1, width - 1)), x / channel.xSampling - column);
  }
}

/** The blocks are scan lines from the top, and their planes are the components of a texel. */
export function putSubsampled(blocks: Iterable<Block>, channels: Channel[], window: Area, put: PutRun): void {
  const grids = channels.map((channel) => emptyGrid(window, channel));
  for (const { planes } of blocks) {
    grids.forEach((grid, component) => {
      const values = planeValues(planes[component]);
      grid.values.set(values, grid.filled);
      grid.filled += values.length;
    });
  }
  const run = new Float32Array(window.width * 4).fill(1);
  for (let y = 0; y < window.height; y++) {
    grids.forEach((grid, component) => readRow(grid, y, run, component));
    put(run, y * window.width, 1);
  }
}
