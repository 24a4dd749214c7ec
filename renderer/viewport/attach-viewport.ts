import type { Region } from '../../app/document/projection';
import { FRAME_PORT_CHANNEL, MAX_FRAME_SIDE, type FrameHeader } from '../../app/protocol/frames';
import { cameraPlaced, useCameraState } from '../store/camera-store';
import { frameShown, statusArrived } from '../store/render-store';
import { useWindowState } from '../store/window-store';
import { listenForWheelAndArrows } from './camera-rig';
import { listenForFlying } from './flying';
import type { FromFrameWorker, ToFrameWorker } from './frame-worker';
import { showsOn, type Canvases } from './picture';
import { listenForPointer } from './pointer';

/** Joins the canvases to the engine's frames and the pointer to the camera, for the life of the page. */
export function attachViewport(surface: HTMLElement, canvases: Canvases): void {
  window.tessera.onCameraPlaced(cameraPlaced);
  listenForPointer(surface);
  listenForWheelAndArrows(surface);
  listenForFlying();
  showsOn(canvases);
  showFrames(canvases);
  // The first scene is framed for the first size, so the columns must have their remembered widths by then.
  const stopWaiting = useWindowState.subscribe(({ isConnected }) => {
    if (!isConnected) return;
    stopWaiting();
    requestAnimationFrame(() => requestAnimationFrame(() => reportSize(surface)));
  });
}

function reportSize(surface: HTMLElement): void {
  const side = (pixels: number) => Math.min(Math.max(pixels, 1), MAX_FRAME_SIDE);
  new ResizeObserver(([{ devicePixelContentBoxSize, contentRect }]) => {
    const [{ inlineSize, blockSize }] = devicePixelContentBoxSize;
    useCameraState.setState({ size: { width: side(contentRect.width), height: side(contentRect.height) } });
    void window.tessera.resizeViewport({ width: side(inlineSize), height: side(blockSize) });
  }).observe(surface, { box: 'device-pixel-content-box' });
}

export function boxOf({ x, y, width, height }: Region): Record<'left' | 'top' | 'width' | 'height', string> {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}

const standpointOf = ({ camera }: FrameHeader): string => JSON.stringify([camera.position, camera.target]);

function showFrames(canvases: Canvases): void {
  const worker = new Worker(new URL('./frame-worker.ts', import.meta.url), { type: 'module' });
  const tellWorker = (message: ToFrameWorker, transfer: Transferable[]) => worker.postMessage(message, transfer);
  const [whole, region, outline] = [canvases.whole, canvases.region, canvases.outline].map((canvas) =>
    canvas.transferControlToOffscreen(),
  );
  tellWorker({ type: 'canvases', whole, region, outline }, [whole, region, outline]);

  window.addEventListener('message', ({ source, data, ports: [port] }) => {
    if (source === window && data === FRAME_PORT_CHANNEL) tellWorker({ type: 'port', port }, [port]);
  });

  let wholeStandpoint = '';
  function frameDrawn(header: FrameHeader): void {
    frameShown(header);
    // Says what the pixels are, and lets the style sheet hide the canvas until it has any.
    canvases.whole.dataset.frame = JSON.stringify(header);
    canvases.region.hidden = !header.region;
    if (header.region) Object.assign(canvases.region.style, boxOf(header.region));
    else wholeStandpoint = standpointOf(header);
    canvases.whole.classList.toggle('stale', standpointOf(header) !== wholeStandpoint);
  }

  worker.onmessage = ({ data: message }: MessageEvent<FromFrameWorker>) => {
    if (message.type === 'ready') void window.tessera.connect(undefined);
    else if (message.type === 'status') statusArrived(message.status);
    // Even an empty canvas would be blended over every frame.
    else if (message.type === 'outline') canvases.outline.hidden = message.isEmpty;
    else frameDrawn(message.header);
  };
}
