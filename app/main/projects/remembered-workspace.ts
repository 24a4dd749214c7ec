// What outlasts a run beside the budget: preferences, recent files and the user's HDRIs.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { pick } from '../../document/fields';
import { isWithin } from '../../disk/is-within';
import { writeAtomicallySync } from '../../disk/atomic-file';
import { DEFAULT_PREFERENCES, preferences } from '../../protocol/preferences';
import { messageOf } from '../../protocol/rpc';
import { notify } from '../notices';
import type { MainState, MainStore } from '../store';
import { watch } from '../watch';

const VERSION = 1;
const MOST_REMEMBERED = 12;
const WORKSPACE = z.object({
  version: z.literal(VERSION),
  preferences: preferences.partial(),
  recentFiles: z.array(z.string()),
  ownLights: z.array(z.string()),
});

const rememberedOf = (state: MainState) => pick(state, ['preferences', 'recentFiles', 'ownLights']);

/** A file that is missing, damaged or of another version leaves the defaults. */
function recall(store: MainStore, file: string): void {
  try {
    const { preferences, recentFiles, ownLights } = WORKSPACE.parse(JSON.parse(readFileSync(file, 'utf8')));
    store.setState({ preferences: { ...DEFAULT_PREFERENCES, ...preferences }, recentFiles, ownLights });
  } catch {
    return;
  }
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
  watch(store, rememberedOf, (remembered) => {
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeAtomicallySync(file, [JSON.stringify({ version: VERSION, ...remembered }, null, 2)]);
    } catch (error) {
      notify(store, 'warning', 'Preferences and recent files last only until you quit', messageOf(error));
    }
  });
}
