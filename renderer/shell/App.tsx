import { Tooltip } from 'radix-ui';
import { Overlays } from '../overlays/Overlays';
import { Panels } from '../panels/Panels';
import { StatisticsDrawer } from '../statistics/StatisticsDrawer';
import { Viewport } from '../viewport/Viewport';
import { DropTarget } from './DropTarget';
import { EmptyStage } from './EmptyStage';
import { EngineStopped } from './EngineStopped';
import { LoadingCard } from './LoadingCard';
import { Notices } from './Notices';
import { StatusBar } from './StatusBar';
import { TopBar } from './TopBar';

export function App() {
  return (
    <Tooltip.Provider delayDuration={500}>
      <div className="app">
        <TopBar />
        <main className="stage">
          <Viewport />
          <Overlays />
          <EmptyStage />
          <StatisticsDrawer />
          <EngineStopped />
          <LoadingCard />
          <Notices />
          <DropTarget />
        </main>
        <Panels />
        <StatusBar />
      </div>
    </Tooltip.Provider>
  );
}
