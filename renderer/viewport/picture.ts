// Reads back what the viewport shows.
import { useRenderState } from '../store/render-store';

export interface Canvases {
  /** The last frame of the whole view. */
  whole: HTMLCanvasElement;
  region: HTMLCanvasElement;
  outline: HTMLCanvasElement;
}

let shown: Canvases | undefined;

export function showsOn(canvases: Canvases): void {
  shown = canvases;
}

/** The canvas that the latest frame is on. */
export function tracedCanvas(): HTMLCanvasElement | undefined {
  const { frame } = useRenderState.getState();
  return frame ? shown?.[frame.region ? 'region' : 'whole'] : undefined;
}

/** A copy of the picture, without what is drawn over it. Null before the first frame. */
export function drawPicture(): OffscreenCanvas | null {
  const { frame } = useRenderState.getState();
  if (!frame || !shown) return null;
  const [width, height] = [shown.whole.clientWidth, shown.whole.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  const copy = new OffscreenCanvas(width, height);
  const context = copy.getContext('2d')!;
  context.drawImage(shown.whole, 0, 0, width, height);
  if (frame.region) {
    const box = [
      frame.region.x * width,
      frame.region.y * height,
      frame.region.width * width,
      frame.region.height * height,
    ] as const;
    context.clearRect(...box);
    context.drawImage(shown.region, ...box);
  }
  return copy;
}
