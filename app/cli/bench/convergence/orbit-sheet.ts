// A contact sheet to look at for ghosting. Each row has a frame of an orbit, and then the same view at rest.
import { writeAtomically } from '../../../disk/atomic-file';
import { encodePng } from '../../../disk/png-encoder';
import type { Camera } from '../../../document/camera';
import { displayOf, tracerView } from '../../../engine/live/tracer-view';
import { TimedFilm, type Bench } from '../timed-film';
import type { WindowShot } from '../window-shot';

const ROWS = 4;
const FRAMES_A_ROW = 6;
const DEGREES_A_FRAME = 0.75;
/** Unless the time at rest ends first. */
const SETTLED_SAMPLES = 128;
/** A wider view is traced at a fraction of its size, so that the sheet fits a screen's width. */
const WIDEST_FRAME = 960;

function turned(camera: Camera, degrees: number): Camera {
  const { position, target } = camera;
  const [x, z] = [position[0] - target[0], position[2] - target[2]];
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((degrees * Math.PI) / 180));
  return { ...camera, position: [target[0] + cos * x + sin * z, position[1], target[2] + cos * z - sin * x] };
}

/** The orbit is centred on the shot's camera. Each of its frames has one sample and the preview filter. */
export async function saveOrbitSheet(
  bench: Bench,
  { view }: WindowShot,
  path: string,
  restSeconds: number,
): Promise<void> {
  const traced = tracerView(view, Math.ceil(view.width / WIDEST_FRAME));
  const { width, height } = traced;
  const rowBytes = 4 * width;
  const sheet = new Uint8Array(2 * ROWS * rowBytes * height);
  const pixels = new Uint8Array(rowBytes * height);

  async function trace(frame: number, samples: number): Promise<void> {
    const camera = turned(view.camera, DEGREES_A_FRAME * (frame - (ROWS * FRAMES_A_ROW) / 2));
    await new TimedFilm(bench, { ...traced, camera }).traceTo(samples, restSeconds);
    bench.tracer.readDisplay({ ...displayOf(view), filtered: samples === 1 }, pixels);
  }
  function paste(row: number, column: number): void {
    for (let y = 0; y < height; y++) {
      sheet.set(pixels.subarray(y * rowBytes, (y + 1) * rowBytes), (2 * (row * height + y) + column) * rowBytes);
    }
  }
  for (let frame = 1; frame <= ROWS * FRAMES_A_ROW; frame++) {
    await trace(frame, 1);
    if (frame % FRAMES_A_ROW === 0) paste(frame / FRAMES_A_ROW - 1, 0);
  }
  for (let row = 0; row < ROWS; row++) {
    await trace((row + 1) * FRAMES_A_ROW, SETTLED_SAMPLES);
    paste(row, 1);
  }
  await writeAtomically(path, encodePng(sheet, 2 * width, ROWS * height));
}
