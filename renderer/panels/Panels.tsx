import { useWindowState } from '../store/window-store';
import { KernelsPanel } from './KernelsPanel';
import { BackdropPanel } from './look/BackdropPanel';
import { CameraPanel } from './look/CameraPanel';
import { FilmPanel } from './look/FilmPanel';
import { LampsPanel } from './look/LampsPanel';
import { LightPanel } from './look/LightPanel';
import { SamplingPanel } from './look/SamplingPanel';
import { MemoryPanel } from './MemoryPanel';
import { ModelsPanel } from './ModelsPanel';
import { PerformancePanel } from './PerformancePanel';
import { ReportPanel } from './ReportPanel';
import { ScenePanel } from './ScenePanel';

export function Panels() {
  const visible = useWindowState((state) => state.panelsVisible);
  if (!visible) return null;
  return (
    <aside className="panels" aria-label="Panels">
      <div className="scrolling-panels">
        <ModelsPanel />
        <ReportPanel />
        <LightPanel />
        <LampsPanel />
        <BackdropPanel />
        <CameraPanel />
        <FilmPanel />
        <SamplingPanel />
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
