import { isPageCommand, type AnyCommand, type PageCommand } from '../../app/protocol/commands';
import { statisticsToggled } from '../store/drawer-store';
import { takeSnapshot } from '../store/snapshot-store';
import { useTools, type Tool } from '../store/tool-store';
import { run, useWindowState } from '../store/window-store';

/** One thing at a time, the most passing first. An export is too dear to lose to a key. */
function stepBack(): void {
  const { loading, region } = useWindowState.getState();
  const { tool, isFlying } = useTools.getState();
  if (loading && !loading.isExport) run('cancel-load');
  else if (tool === 'tool-region' && region) void window.tessera.setRegion(null);
  else if (tool !== 'tool-select' || isFlying) useTools.setState({ tool: 'tool-select', isFlying: false });
  else run('select-none');
}

function find(): void {
  if (!useWindowState.getState().panelsVisible) run('toggle-panels');
  useTools.setState(({ searches }) => ({ searches: searches + 1 }));
}

const HANDLERS: Record<Exclude<PageCommand, Tool>, () => void> = {
  'toggle-fly': () => useTools.setState(({ isFlying }) => ({ isFlying: !isFlying })),
  'toggle-histogram': () => useTools.setState(({ showsHistogram }) => ({ showsHistogram: !showsHistogram })),
  'toggle-playback': () => useTools.setState(({ isPlaying }) => ({ isPlaying: !isPlaying })),
  'toggle-statistics': statisticsToggled,
  'take-snapshot': takeSnapshot,
  'step-back': stepBack,
  find,
  'show-export': () => useTools.setState({ dialog: 'export' }),
  'show-shortcuts': () => useTools.setState({ dialog: 'shortcuts' }),
};

const isTool = (command: PageCommand): command is Tool => command.startsWith('tool-');

export function carryOut(command: AnyCommand): void {
  if (!isPageCommand(command)) run(command);
  else if (isTool(command)) useTools.setState({ tool: command });
  else HANDLERS[command]();
}
