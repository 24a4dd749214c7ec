import type { RenderSettings } from '../../app/document/document';
import { settingsChanged, useWindowState } from '../store/window-store';

type View = RenderSettings['view'];

const VIEW_LABELS: Record<View, string> = {
  ...{ beauty: 'Beauty', basecolor: 'Base colour', normal: 'Normal', depth: 'Depth', roughness: 'Roughness' },
  ...{ metalness: 'Metalness', uv: 'UV', objectId: 'Object id', materialId: 'Material id', direct: 'Direct light' },
  ...{ indirect: 'Indirect light', emission: 'Emission', sampleCount: 'Sample count' },
};

function choose(view: View): void {
  settingsChanged({ view });
  // It would hide the view.
  void window.tessera.changeOverlays({ traversalCost: false });
}

export function ViewChooser({ disabled }: { disabled: boolean }) {
  const view = useWindowState((state) => state.settings.view);
  return (
    <select
      className="chooser view-chooser"
      aria-label="View"
      data-view={view}
      value={view}
      disabled={disabled}
      onChange={({ target }) => choose(target.value as View)}
    >
      {Object.entries(VIEW_LABELS).map(([name, label]) => (
        <option key={name} value={name}>
          {label}
        </option>
      ))}
    </select>
  );
}
