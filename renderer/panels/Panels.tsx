import { useWindowState } from '../store/window-store';
import { KernelsPanel } from './KernelsPanel';
import { MemoryPanel } from './MemoryPanel';
import { PerformancePanel } from './PerformancePanel';
import { RenderPanel } from './RenderPanel';
import { ScenePanel } from './ScenePanel';
import { WarningsPanel } from './WarningsPanel';

export function Panels() {
  const visible = useWindowState((state) => state.panelsVisible);
  if (!visible) return null;
  return (
    <aside className="panels" aria-label="Panels">
      <RenderPanel />
      <WarningsPanel />
      <PerformancePanel />
      <MemoryPanel />
      <KernelsPanel />
      <ScenePanel />
    </aside>
  );
}
