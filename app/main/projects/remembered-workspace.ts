// What outlasts a run beside the budget: preferences, recent files and the user's HDRIs.
import { z } from 'zod';
import { isWithin } from '../../disk/is-within';
import { pick } from '../../document/fields';
import { DEFAULT_PREFERENCES, preferences } from '../../protocol/preferences';
import type { MainState, MainStore } from '../state/store';
import { watch } from '../state/watch';
import { readSettings, writeSettings } from './settings-file';

const VERSION = 1;
export const MOST_REMEMBERED = 12;
const WORKSPACE = z.object({
  version: z.literal(VERSION),
  preferences: preferences.partial(),
  recentFiles: z.array(z.string()),
  ownLights: z.array(z.string()),
});

const rememberedOf = (state: MainState) => pick(state, ['preferences', 'recentFiles', 'ownLights']);

function recall(store: MainStore, file: string): void {
  const remembered = readSettings(file, WORKSPACE);
  if (!remembered) return;
  const { preferences, recentFiles, ownLights } = remembered;
  store.setState({ preferences: { ...DEFAULT_PREFERENCES, ...preferences }, recentFiles, ownLights });
}

export function rememberWorkspace(store: MainStore, file: string): void {
  recall(store, file);
  const isOwn = (path: string | undefined): path is string =>
    path !== undefined && !isWithin(store.getState().assets, path);
  watch(
    store,
    ({ saved }) => saved?.projectPath ?? saved?.models[0].path,
    (path) => {
      const { recentFiles } = store.getState();
      if (isOwn(path)) store.setState({ recentFiles: [...new Set([path, ...recentFiles])].slice(0, MOST_REMEMBERED) });
    },
  );
  watch(
    store,
    ({ document }) => document.environmentPath,
    (path) => {
      const { ownLights } = store.getState();
      if (isOwn(path) && !ownLights.includes(path))
        store.setState({ ownLights: [...ownLights, path].slice(-MOST_REMEMBERED) });
    },
  );
  const otherwise = 'Preferences and recent files last only until you quit';
  watch(store, rememberedOf, (remembered) =>
    writeSettings(store, file, { version: VERSION, ...remembered }, otherwise),
  );
}
