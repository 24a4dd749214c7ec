// Reads and draws frames off the page's thread. A 2D canvas needs no WebGL.
import {
  FRAME_TAKEN,
  type FrameHeader,
  type FrameMessage,
  type FrameSize,
  type Outline,
} from '../../app/protocol/frames';
import { openFrameFile } from './frame-file';
import type { Canvases } from './picture';

type Surfaces = Record<keyof Canvases, OffscreenCanvas>;

export type ToFrameWorker = ({ type: 'canvases' } & Surfaces) | { type: 'port'; port: MessagePort };
export type FromFrameWorker =
  Exclude<FrameMessage, { type: 'outline' }> | { type: 'outline'; isEmpty: boolean } | { type: 'ready' };

const OUTLINE_COLOR = '#ffa033';
/**
 * A frame is drawn as it comes, so that the display finds the newest one ready. This limit paces the engine's frames to
 * the display, and stops them while the window is hidden.
 */
const MOST_DRAWS_A_REFRESH = 4;

const nextRefresh = (): Promise<number> => new Promise(requestAnimationFrame);
const tellPage = (message: FromFrameWorker) => postMessage(message);

let surfaces: Surfaces;
let enginePort: MessagePort | undefined;
const frameFile = openFrameFile();

/** Resizing clears the canvas, but the compositor sees nothing until this task ends, so there is no blank frame. */
function sized(canvas: OffscreenCanvas, { width, height }: FrameSize): OffscreenCanvasRenderingContext2D {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  return canvas.getContext('2d')!;
}

function drawOutline(outline: Outline | null): void {
  const { width, height, pixels } = outline ?? { width: 1, height: 1, pixels: [] };
  const context = sized(surfaces.outline, { width, height });
  context.clearRect(0, 0, width, height);
  context.fillStyle = OUTLINE_COLOR;
  for (const pixel of pixels) context.fillRect((pixel % width) - 0.3, Math.floor(pixel / width) - 0.3, 1.6, 1.6);
  tellPage({ type: 'outline', isEmpty: pixels.length === 0 });
}

async function listenTo(port: MessagePort): Promise<void> {
  enginePort?.close();
  enginePort = port;
  drawOutline(null);
  const readFrame = await frameFile;
  let undisplayed = 0;

  async function draw(header: FrameHeader): Promise<void> {
    if (undisplayed >= MOST_DRAWS_A_REFRESH) await nextRefresh();
    if (port !== enginePort) return;
    const context = sized(header.region ? surfaces.region : surfaces.whole, header);
    for (const { top, pixels } of readFrame(header)) context.putImageData(new ImageData(pixels, header.width), 0, top);
    port.postMessage(FRAME_TAKEN);
    undisplayed++;
    await nextRefresh();
    undisplayed--;
    tellPage({ type: 'frame', header });
  }

  port.onmessage = ({ data: message }: MessageEvent<FrameMessage>) => {
    if (message.type === 'status') tellPage(message);
    else if (message.type === 'outline') drawOutline(message.outline);
    else void draw(message.header);
  };
}

onmessage = ({ data: message }: MessageEvent<ToFrameWorker>) => {
  if (message.type === 'canvases') surfaces = message;
  else void listenTo(message.port);
};

frameFile.then(() => tellPage({ type: 'ready' }), reportError);
