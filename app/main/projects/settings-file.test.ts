import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onFullDisk } from '../../disk/testing/full-disk';
import { createMainStore } from '../state/store';
import { temporaryFolder } from '../testing/world';
import { rememberBudget } from './remembered-budget';
import { rememberWorkspace } from './remembered-workspace';

test('on a full disk the settings stay as they were, no other file is left, and the user is told', async () => {
  const store = createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' });
  const folder = temporaryFolder();
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);
  rememberWorkspace(store, join(folder, 'workspace.json'));
  function change(budgetBytes) {
    store.setState({ limits: { budgetBytes }, recentFiles: [`${budgetBytes}.glb`] });
    rememberBudget(store, join(folder, 'settings.json'));
  }
  change(1);
  const before = contents();
  await onFullDisk(() => change(2));
  expect(contents()).toEqual(before);
  expect(store.getState().notices.map(({ detail }) => detail)).toEqual(
    ['workspace.json', 'settings.json'].map((name) => `Cannot write ${join(folder, name)}: file too large`),
  );
});
