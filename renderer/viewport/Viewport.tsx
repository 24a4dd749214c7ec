import { useEffect, useRef } from 'react';
import { attachViewport } from './attach-viewport';

/** The traced image. It renders once: frames reach the canvas without React. */
export function Viewport() {
  const surface = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => attachViewport(surface.current!, canvas.current!), []);
  return (
    <div ref={surface} className="viewport" role="application" aria-label="Viewport" tabIndex={0}>
      <canvas ref={canvas} role="img" aria-label="Path-traced image" />
    </div>
  );
}
