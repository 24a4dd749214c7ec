// Reads and draws frames off the page's thread. A 2D canvas needs no WebGL.
import { FRAME_TAKEN, type FrameMessage, type FrameSize, type Outline } from '../../app/protocol/frames';
import { openFrameFile } from './frame-file';
import type { Canvases } from './picture';

type Surfaces = Record<keyof Canvases, OffscreenCanvas>;

export type ToFrameWorker = ({ type: 'canvases' } & Surfaces) | { type: 'port'; port: MessagePort };
export type FromFrameWorker = Exclude<FrameMessage, { type: 'outline' }> | { type: 'ready' };

const OUTLINE_COLOR = '#ffa033';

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
}

async function listenTo(port: MessagePort): Promise<void> {
  enginePort?.close();
  enginePort = port;
  drawOutline(null);
  const readFrame = await frameFile;
  port.onmessage = ({ data: message }: MessageEvent<FrameMessage>) => {
    if (message.type === 'status') return tellPage(message);
    if (message.type === 'outline') return drawOutline(message.outline);
    // Waiting for the display paces the engine's frames to it, and stops them while the window is hidden.
    requestAnimationFrame(() => {
      if (port !== enginePort) return;
      const image = readFrame(message.header);
      port.postMessage(FRAME_TAKEN);
      sized(message.header.region ? surfaces.region : surfaces.whole, image).putImageData(image, 0, 0);
      tellPage(message);
    });
  };
}

onmessage = ({ data: message }: MessageEvent<ToFrameWorker>) => {
  if (message.type === 'canvases') surfaces = message;
  else void listenTo(message.port);
};

frameFile.then(() => tellPage({ type: 'ready' }), reportError);
