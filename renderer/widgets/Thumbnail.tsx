import { useEffect, useEffectEvent, useRef } from 'react';
import type { Picture } from '../../app/protocol/frames';

/** Longer than the gaps in a drag, so that a slider's every step is not traced. */
const QUIET_MS = 200;
const MOST_KEPT = 400;

const kept = new Map<string, Picture>();
/** One at a time, so that those which have scrolled away or changed meanwhile are never made. */
let queue = Promise.resolve();

function draw(canvas: HTMLCanvasElement, { width, height, pixels }: Picture): void {
  Object.assign(canvas, { width, height });
  canvas.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  canvas.dataset.drawn = '';
}

interface ThumbnailProps {
  /** Stands for all that the picture depends on. Null waits. */
  version: string | null;
  load: () => Promise<Picture | null>;
  /** It does not wait for the others. */
  isUrgent?: boolean;
}

/** A picture that is made once it is in view. */
export function Thumbnail({ version, load, isUrgent = false }: ThumbnailProps) {
  const ref = useRef<HTMLCanvasElement>(null);
  const loadLatest = useEffectEvent(load);
  useEffect(() => {
    const canvas = ref.current!;
    if (version === null) return;
    const known = kept.get(version);
    if (known) return draw(canvas, known);
    let isWanted = false;
    let timer: number | undefined;
    const make = async () => {
      const picture = isWanted ? (kept.get(version) ?? (await loadLatest())) : null;
      if (!picture || !isWanted) return;
      kept.set(version, picture);
      if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value!);
      draw(canvas, picture);
      observer.disconnect();
    };
    const observer = new IntersectionObserver((entries) => {
      clearTimeout(timer);
      isWanted = entries.at(-1)!.isIntersecting;
      if (isWanted)
        timer = window.setTimeout(
          () => void (isUrgent ? make() : (queue = queue.then(make).catch(reportError))),
          QUIET_MS,
        );
    });
    observer.observe(canvas);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [version, isUrgent]);
  return <canvas ref={ref} className="thumbnail" width={1} height={1} aria-hidden />;
}
