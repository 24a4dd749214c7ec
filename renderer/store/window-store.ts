// The page's copy of the state that main owns.
import { create } from 'zustand';
import { DEFAULT_SETTINGS, type RenderSettings } from '../../app/document/document';
import type { Command } from '../../app/protocol/commands';
import type { SceneSummary, WindowState } from '../../app/protocol/window-state';

export const useWindowState = create<WindowState & { scene: SceneSummary | null }>(() => ({
  scene: null,
  settings: DEFAULT_SETTINGS,
  isOrthographic: false,
  limits: { budgetBytes: null, blockThreads: {} },
  overlays: { tiles: false, traversalCost: false },
  comparison: null,
  paused: false,
  loading: null,
  engine: { phase: 'starting' },
  notices: [],
  panelsVisible: true,
}));

let unansweredChanges = 0;
let mainsSettings = DEFAULT_SETTINGS;

export function stateArrived(state: WindowState): void {
  mainsSettings = state.settings;
  // While changes are on their way, main's settings are older than ours, and would pull a slider back.
  useWindowState.setState(({ settings }) => (unansweredChanges > 0 ? { ...state, settings } : state));
}

export function sceneArrived(scene: SceneSummary | null): void {
  useWindowState.setState({ scene });
}

export function settingsChanged(change: Partial<RenderSettings>): void {
  useWindowState.setState(({ settings }) => ({ settings: { ...settings, ...change } }));
  unansweredChanges++;
  void window.tessera.changeSettings(change).finally(() => {
    // Main may have changed some itself meanwhile, as by metering.
    if (--unansweredChanges === 0) useWindowState.setState({ settings: mainsSettings });
  });
}

export function run(command: Command): void {
  void window.tessera.run(command);
}
