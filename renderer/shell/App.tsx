import { Tooltip } from 'radix-ui';
import { ExportDialog } from '../dialogs/ExportDialog';
import { ShortcutSheet } from '../dialogs/ShortcutSheet';
import { CompareBar } from '../overlays/CompareBar';
import { Overlays } from '../overlays/Overlays';
import { Timeline } from '../overlays/Timeline';
import { StatisticsDrawer } from '../statistics/StatisticsDrawer';
import { useTools } from '../store/tool-store';
import { Viewport } from '../viewport/Viewport';
import { DropTarget } from './DropTarget';
import { EmptyStage } from './EmptyStage';
import { EngineStopped } from './EngineStopped';
import { LoadingCard } from './LoadingCard';
import { Notices } from './Notices';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';
import { Workspace } from './Workspace';

function Dialogs() {
  const dialog = useTools((state) => state.dialog);
  return dialog === 'export' ? <ExportDialog /> : dialog === 'shortcuts' && <ShortcutSheet />;
}

export function App() {
  const stage = (
    <main className="stage">
      <Viewport />
      <Overlays />
      <div className="stage-bars">
        <CompareBar />
        <Timeline />
      </div>
      <EmptyStage />
      <StatisticsDrawer />
      <EngineStopped />
      <LoadingCard />
      <Notices />
      <DropTarget />
    </main>
  );
  return (
    <Tooltip.Provider delayDuration={500}>
      <div className="app">
        <TopBar />
        <Workspace stage={stage} />
        <StatusBar />
      </div>
      <Dialogs />
    </Tooltip.Provider>
  );
}
