import { Braces, ChartGantt, X, type LucideIcon } from 'lucide-react';
import { Tabs } from 'radix-ui';
import type { ComponentType } from 'react';
import { keyOf, type Command } from '../../app/protocol/commands';
import { statisticsToggled, tabChosen, useDrawerState, type StatisticsTab } from '../store/drawer-store';
import { useRenderState } from '../store/render-store';
import { run } from '../store/window-store';
import { Hint } from '../widgets/Hint';
import { KernelsTab } from './KernelsTab';
import { LaunchesTab } from './LaunchesTab';
import { MemoryTab } from './MemoryTab';
import { TraversalTab } from './TraversalTab';

/** They are mounted only while shown, and only once there is a status. */
const TABS: Record<StatisticsTab, ComponentType> = {
  Memory: MemoryTab,
  Kernels: KernelsTab,
  Launches: LaunchesTab,
  Traversal: TraversalTab,
};

interface ExportButtonProps {
  command: Command;
  Icon: LucideIcon;
  text: string;
  hint: string;
}

function ExportButton({ command, Icon, text, hint }: ExportButtonProps) {
  return (
    <Hint text={hint}>
      <button className="button quiet small" aria-label={`Export ${text}`} onClick={() => run(command)}>
        <Icon />
        <span className="button-text">Export {text}</span>
      </button>
    </Hint>
  );
}

/** It lies over the viewport, since resizing that would start the image again. */
export function StatisticsDrawer() {
  const { isOpen, tab } = useDrawerState();
  const hasStatus = useRenderState((state) => state.status !== null);
  if (!isOpen) return null;
  return (
    <Tabs.Root asChild value={tab} onValueChange={(next) => tabChosen(next as StatisticsTab)}>
      <section className="drawer" aria-label="Statistics">
        <header>
          <Tabs.List aria-label="Statistics">
            {Object.keys(TABS).map((name) => (
              <Tabs.Trigger key={name} value={name}>
                {name}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <ExportButton command="export-stats" Icon={Braces} text="JSON" hint="Save the statistics as JSON" />
          <ExportButton
            command="export-trace"
            Icon={ChartGantt}
            text="Chrome trace"
            hint="Save the latest launches and kernels as a timeline, for Perfetto or chrome://tracing"
          />
          <Hint text="Close" shortcut={keyOf('toggle-statistics')}>
            <button className="button quiet small" aria-label="Close the statistics" onClick={statisticsToggled}>
              <X />
            </button>
          </Hint>
        </header>
        {Object.entries(TABS).map(([name, Tab]) => (
          <Tabs.Content key={name} value={name}>
            {hasStatus ? <Tab /> : <p className="note">Nothing has been traced yet.</p>}
          </Tabs.Content>
        ))}
      </section>
    </Tabs.Root>
  );
}
