// Reads and draws frames off the page's thread. A 2D canvas needs no WebGL.
import { FRAME_TAKEN, type FrameMessage } from '../../app/protocol/frames';
import { openFrameFile } from './frame-file';

export type ToFrameWorker = { type: 'canvas'; canvas: OffscreenCanvas } | { type: 'port'; port: MessagePort };
export type FromFrameWorker = FrameMessage | { type: 'ready' };

const tellPage = (message: FromFrameWorker) => postMessage(message);

let context: OffscreenCanvasRenderingContext2D;
let enginePort: MessagePort | undefined;
const frameFile = openFrameFile();

/** Resizing clears the canvas, but the compositor sees nothing until this task ends, so there is no blank frame. */
function draw(image: ImageData): void {
  const { canvas } = context;
  if (canvas.width !== image.width) canvas.width = image.width;
  if (canvas.height !== image.height) canvas.height = image.height;
  context.putImageData(image, 0, 0);
}

async function listenTo(port: MessagePort): Promise<void> {
  enginePort?.close();
  enginePort = port;
  const readFrame = await frameFile;
  port.onmessage = ({ data: message }: MessageEvent<FrameMessage>) => {
    if (message.type === 'status') return tellPage(message);
    // Waiting for the display paces the engine's frames to it, and stops them while the window is hidden.
    requestAnimationFrame(() => {
      if (port !== enginePort) return;
      const image = readFrame(message.header);
      port.postMessage(FRAME_TAKEN);
      draw(image);
      tellPage(message);
    });
  };
}

onmessage = ({ data: message }: MessageEvent<ToFrameWorker>) => {
  if (message.type === 'canvas') context = message.canvas.getContext('2d')!;
  else void listenTo(message.port);
};

frameFile.then(() => tellPage({ type: 'ready' }), reportError);
