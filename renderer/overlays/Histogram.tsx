import { useEffect, useRef } from 'react';
import { useRenderState } from '../store/render-store';
import { tracedCanvas } from '../viewport/picture';

const SAMPLED_SIDE = 160;
const BINS = 128;
const [WIDTH, HEIGHT] = [496, 144];
const REDRAW_MS = 200;
const COLORS = ['#a02020', '#107a28', '#1830a0'];

/** Of the pixels that are not clear. `clipped` is the share of them with a channel at its top. */
function countLevels(rgba: Uint8ClampedArray): { bins: Float32Array[]; clipped: number } {
  const bins = COLORS.map(() => new Float32Array(BINS));
  let [seen, clipped] = [0, 0];
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] === 0) continue;
    seen++;
    if (Math.max(rgba[at], rgba[at + 1], rgba[at + 2]) >= 254) clipped++;
    bins.forEach((counts, channel) => counts[(rgba[at + channel] * BINS) >> 8]++);
  }
  return { bins, clipped: clipped / (seen || 1) };
}

/** Heights go with the root of the count, or a plain backdrop would flatten all else. */
function plot(context: CanvasRenderingContext2D, bins: Float32Array[]): void {
  const most = Math.max(1, ...bins.flatMap((counts) => [...counts]));
  context.clearRect(0, 0, WIDTH, HEIGHT);
  context.globalCompositeOperation = 'lighter';
  bins.forEach((counts, channel) => {
    context.fillStyle = COLORS[channel];
    context.beginPath();
    context.moveTo(0, HEIGHT);
    counts.forEach((count, bin) => context.lineTo((bin * WIDTH) / (BINS - 1), HEIGHT * (1 - Math.sqrt(count / most))));
    context.lineTo(WIDTH, HEIGHT);
    context.fill();
  });
}

/** Of the picture as shown. It follows the frames without React. */
export function Histogram() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const caption = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const sampler = new OffscreenCanvas(SAMPLED_SIDE, SAMPLED_SIDE).getContext('2d', { willReadFrequently: true })!;
    sampler.imageSmoothingEnabled = false;
    sampler.globalCompositeOperation = 'copy';
    let timer: number | undefined;
    function redraw(): void {
      timer = undefined;
      const source = tracedCanvas();
      if (!source) return;
      sampler.drawImage(source, 0, 0, SAMPLED_SIDE, SAMPLED_SIDE);
      const { bins, clipped } = countLevels(sampler.getImageData(0, 0, SAMPLED_SIDE, SAMPLED_SIDE).data);
      plot(canvas.current!.getContext('2d')!, bins);
      caption.current!.textContent = `${(100 * clipped).toFixed(1)}% clipped`;
    }
    redraw();
    const unsubscribe = useRenderState.subscribe(({ frame }, before) => {
      if (frame !== before.frame) timer ??= window.setTimeout(redraw, REDRAW_MS);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, []);
  return (
    <section className="card legend histogram" aria-label="Histogram">
      <h2>
        Histogram <span ref={caption} className="faint" />
      </h2>
      <canvas
        ref={canvas}
        width={WIDTH}
        height={HEIGHT}
        role="img"
        aria-label="Red, green and blue, from black to white"
      />
    </section>
  );
}
