// The page's copy of the state that main owns.
import { create } from 'zustand';
import { DEFAULT_SETTINGS, type RenderSettings } from '../../app/document/document';
import { namesOf, pick } from '../../app/document/fields';
import type { Command } from '../../app/protocol/commands';
import { STARTING_STATE, type SceneSummary, type WindowState } from '../../app/protocol/window-state';

export const useWindowState = create<WindowState & { scene: SceneSummary | null; isConnected: boolean }>(() => ({
  ...STARTING_STATE,
  scene: null,
  isConnected: false,
  settings: DEFAULT_SETTINGS,
  isOrthographic: false,
  environments: [],
  viewNames: [],
  hasCopiedMaterial: false,
  title: '',
  isUnsaved: false,
  strays: { objects: [], materials: [], count: 0 },
}));

let unansweredChanges = 0;
let mainsSettings = DEFAULT_SETTINGS;

export function stateArrived(state: WindowState): void {
  mainsSettings = state.settings;
  useWindowState.setState((ours) => {
    // What is the same stays the very same object, and so renders nothing.
    const changed = namesOf(state).filter((name) => JSON.stringify(state[name]) !== JSON.stringify(ours[name]));
    // While changes are on their way, main's settings are older than ours, and would pull a slider back.
    return { ...pick(state, changed), ...(unansweredChanges > 0 && { settings: ours.settings }), isConnected: true };
  });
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
