import { FRAME_PORT_CHANNEL, MAX_FRAME_SIDE } from '../../app/protocol/frames';
import { frameShown, statusArrived } from '../store/render-store';
import { CameraRig } from './camera-rig';
import type { FromFrameWorker, ToFrameWorker } from './frame-worker';

/** Joins the canvas to the engine's frames and the pointer to the camera, for the life of the page. */
export function attachViewport(surface: HTMLElement, canvas: HTMLCanvasElement): void {
  driveCamera(surface);
  reportSize(surface);
  showFrames(canvas);
}

function driveCamera(surface: HTMLElement): void {
  let epoch = -1;
  const rig = new CameraRig(surface, (camera) => void window.tessera.moveCamera({ epoch, camera }));
  window.tessera.onCameraPlaced((placement) => {
    epoch = placement.epoch;
    rig.place(placement.camera, placement.sceneSize);
  });
}

function reportSize(surface: HTMLElement): void {
  const side = (pixels: number) => Math.min(Math.max(pixels, 1), MAX_FRAME_SIDE);
  new ResizeObserver(([{ devicePixelContentBoxSize }]) => {
    const [{ inlineSize, blockSize }] = devicePixelContentBoxSize;
    void window.tessera.resizeViewport({ width: side(inlineSize), height: side(blockSize) });
  }).observe(surface, { box: 'device-pixel-content-box' });
}

function showFrames(canvas: HTMLCanvasElement): void {
  const worker = new Worker(new URL('./frame-worker.ts', import.meta.url), { type: 'module' });
  const tellWorker = (message: ToFrameWorker, transfer: Transferable) => worker.postMessage(message, [transfer]);

  const offscreen = canvas.transferControlToOffscreen();
  tellWorker({ type: 'canvas', canvas: offscreen }, offscreen);

  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source === window && data === FRAME_PORT_CHANNEL) tellWorker({ type: 'port', port }, port);
  });

  worker.onmessage = ({ data: message }: MessageEvent<FromFrameWorker>) => {
    if (message.type === 'ready') void window.tessera.connect(undefined);
    else if (message.type === 'status') statusArrived(message.status);
    else {
      frameShown(message.header);
      // Says what the pixels are, and lets the style sheet hide the canvas until it has any.
      canvas.dataset.frame = JSON.stringify(message.header);
    }
  };
}
