// Stands where the page's frame worker does, and times frames by both ways in turn.
import { FRAME_TAKEN, type FrameSize } from '../../app/protocol/frames';
import { openFrameFile } from '../../renderer/viewport/frame-file';
import type { FrameRequest, Measurement } from './messages';

const SIZES = [
  { width: 1920, height: 1080 },
  { width: 3840, height: 2160 },
];
const WARM_UP_FRAMES = 5;
const TIMED_FRAMES = 50;
/** Lets the last frame's garbage be collected outside the timing. */
const GAP_MS = 20;

const nextMessage = (port: MessagePort | Window) => new Promise<MessageEvent>((resolve) => (port.onmessage = resolve));

const readFrame = await openFrameFile();
postMessage('ready');
const [framePort, requestPort] = (await nextMessage(self)).ports;

async function timeFrame(request: FrameRequest): Promise<number> {
  const startedAt = performance.now();
  requestPort.postMessage(request);
  const message = await nextMessage(request.way === 'file' ? framePort : requestPort);
  const strips = request.way === 'file' ? readFrame(request) : [{ pixels: message.data as Uint8Array }];
  const ends: number[] = [];
  for (const { pixels } of strips) ends.push(pixels[0], pixels[pixels.length - 1]);
  const ms = performance.now() - startedAt;
  if (request.way === 'file') framePort.postMessage(FRAME_TAKEN);
  if (ends[0] !== request.stamp || ends.at(-1) !== request.stamp) throw new Error('The wrong pixels arrived.');
  return ms;
}

async function measure(size: FrameSize): Promise<Measurement> {
  const ms: Measurement['ms'] = { file: [], port: [] };
  for (let stamp = 1; stamp <= WARM_UP_FRAMES + TIMED_FRAMES; stamp++) {
    for (const way of ['file', 'port'] as const) {
      const time = await timeFrame({ ...size, way, stamp });
      if (stamp > WARM_UP_FRAMES) ms[way].push(time);
      await new Promise((resolve) => setTimeout(resolve, GAP_MS));
    }
  }
  return { ...size, ms };
}

const measurements = [];
for (const size of SIZES) measurements.push(await measure(size));
postMessage(measurements);
