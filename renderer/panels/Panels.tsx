import { useWindowState } from '../store/window-store';
import { KernelsPanel } from './KernelsPanel';
import { MemoryPanel } from './MemoryPanel';
import { ModelsPanel } from './ModelsPanel';
import { PerformancePanel } from './PerformancePanel';
import { RenderPanel } from './RenderPanel';
import { ReportPanel } from './ReportPanel';
import { ScenePanel } from './ScenePanel';

export function Panels() {
  const visible = useWindowState((state) => state.panelsVisible);
  if (!visible) return null;
  return (
    <aside className="panels" aria-label="Panels">
      <div className="scrolling-panels">
        <RenderPanel />
        <ModelsPanel />
        <ReportPanel />
        <PerformancePanel />
        <ScenePanel />
      </div>
      <div className="pinned-panels">
        <MemoryPanel />
        <KernelsPanel />
      </div>
    </aside>
  );
}
