import { X } from 'lucide-react';
import { guideOf, useCameraState } from '../store/camera-store';
import { useWindowState } from '../store/window-store';
import { boxOf } from '../viewport/attach-viewport';
import { usePointer } from '../viewport/pointer';

function AspectGuide() {
  const settings = useWindowState((state) => state.settings);
  const { width, height } = useCameraState((state) => state.size);
  return (
    <div className="frame guide" data-testid="aspect-guide" style={boxOf(guideOf(settings, width / height))}>
      <span>
        {settings.outputWidth} × {settings.outputHeight}
      </span>
    </div>
  );
}

/** The exported picture's edges, and the render region's. What lies outside them is dimmed. */
export function Frames() {
  const hasGuide = useWindowState((state) => state.settings.aspectGuide);
  const region = useWindowState((state) => state.region);
  const draft = usePointer((state) => state.draft);
  const shown = draft ?? region;
  return (
    <>
      {hasGuide && <AspectGuide />}
      {shown && (
        <div className="frame render-region" style={boxOf(shown)}>
          {!draft && (
            <button
              className="chip"
              data-handle
              aria-label="Trace the whole view"
              onClick={() => void window.tessera.setRegion(null)}
            >
              <X />
            </button>
          )}
        </div>
      )}
    </>
  );
}
