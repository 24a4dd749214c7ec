import { Tabs } from 'radix-ui';
import type { ReactNode } from 'react';
import { MaterialTab } from '../materials/MaterialTab';
import { ObjectsColumn } from '../outliner/ObjectsColumn';
import { useTools, type PanelTab } from '../store/tool-store';
import { KernelsPanel } from './KernelsPanel';
import { BackdropPanel } from './look/BackdropPanel';
import { CameraPanel } from './look/CameraPanel';
import { FilmPanel } from './look/FilmPanel';
import { FogPanel } from './look/FogPanel';
import { LampsPanel } from './look/LampsPanel';
import { LightPanel } from './look/LightPanel';
import { MotionPanel } from './look/MotionPanel';
import { NavigationPanel } from './look/NavigationPanel';
import { PicturePanel } from './look/PicturePanel';
import { SamplingPanel } from './look/SamplingPanel';
import { ViewsPanel } from './look/ViewsPanel';
import { MemoryPanel } from './MemoryPanel';
import { ModelsPanel } from './ModelsPanel';
import { PerformancePanel } from './PerformancePanel';
import { PointsPanel } from './PointsPanel';
import { ReportPanel } from './ReportPanel';
import { ScenePanel } from './ScenePanel';

const TABS: Record<PanelTab, ReactNode> = {
  Objects: <ObjectsColumn />,
  Scene: (
    <>
      <ModelsPanel />
      <PointsPanel />
      <ReportPanel />
      <ScenePanel />
    </>
  ),
  Material: <MaterialTab />,
  Light: (
    <>
      <LightPanel />
      <LampsPanel />
      <BackdropPanel />
      <FogPanel />
    </>
  ),
  Camera: (
    <>
      <CameraPanel />
      <MotionPanel />
      <ViewsPanel />
      <PicturePanel />
      <NavigationPanel />
    </>
  ),
  Render: (
    <>
      <FilmPanel />
      <SamplingPanel />
      <PerformancePanel />
    </>
  ),
};

/** `withObjects`: the window has no room for the outliner's own column. */
export function Panels({ withObjects }: { withObjects: boolean }) {
  const chosen = useTools((state) => state.tab);
  const tabs = (Object.keys(TABS) as PanelTab[]).filter((name) => withObjects || name !== 'Objects');
  const tab = tabs.includes(chosen) ? chosen : 'Scene';
  // Where the artist tunes a look, the room goes to that, and the figures keep one line each.
  const isTuning = tab !== 'Scene' && tab !== 'Render';
  return (
    <Tabs.Root asChild value={tab} onValueChange={(next) => useTools.setState({ tab: next as PanelTab })}>
      <aside className="panels" aria-label="Panels">
        <Tabs.List className="panel-tabs" aria-label="Panels">
          {tabs.map((name) => (
            <Tabs.Trigger key={name} value={name} onClick={() => useTools.setState({ tab: name })}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <div className="panel-body">
          <Tabs.Content key={tab} value={tab} className="scrolling-panels" tabIndex={-1}>
            {TABS[tab]}
          </Tabs.Content>
          <div className="pinned-panels">
            <MemoryPanel startsFolded={isTuning} />
            <KernelsPanel startsFolded={isTuning} />
          </div>
        </div>
      </aside>
    </Tabs.Root>
  );
}
