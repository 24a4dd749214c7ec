import { useEffect, useRef } from 'react';
import { Handles } from '../gizmos/Handles';
import { takesMaterials } from '../materials/dragging';
import { Comparison, Wipe } from '../overlays/Comparison';
import { Frames } from '../overlays/Frames';
import { useSnapshots } from '../store/snapshot-store';
import { useTools } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { attachViewport } from './attach-viewport';
import { placeIn } from './pointer';

/** The traced image. Frames reach its canvases without React. */
export function Viewport() {
  const surface = useRef<HTMLDivElement>(null);
  const whole = useRef<HTMLCanvasElement>(null);
  const region = useRef<HTMLCanvasElement>(null);
  const outline = useRef<HTMLCanvasElement>(null);
  const tool = useTools((state) => state.tool);
  const comparing = useSnapshots((state) => state.mode);
  const backdrop = useWindowState((state) => state.settings.backdrop);
  useEffect(
    () =>
      attachViewport(surface.current!, { whole: whole.current!, region: region.current!, outline: outline.current! }),
    [],
  );
  return (
    <div
      ref={surface}
      className="viewport"
      role="application"
      aria-label="Viewport"
      tabIndex={0}
      data-tool={tool}
      data-comparing={comparing}
      data-backdrop={backdrop}
      {...takesMaterials((event) => placeIn(event.currentTarget, event))}
    >
      <div className="picture">
        <canvas ref={whole} className="whole" role="img" aria-label="Path-traced image" />
        <canvas ref={region} className="region" hidden />
        <Comparison />
      </div>
      <canvas ref={outline} className="outline" data-testid="outline" hidden />
      <Frames />
      <Wipe />
      <Handles />
    </div>
  );
}
