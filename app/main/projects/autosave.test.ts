import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onFullDisk } from '../../disk/testing/full-disk';
import { changeSettings } from '../state/store';
import { temporaryFolder, World } from '../testing/world';
import { Autosave } from './autosave';

test('on a full disk the last autosave stays, the user is told once, and it is tried again unasked', async () => {
  const [world, folder] = [await World.opened(), temporaryFolder()];
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  new Autosave(world.store, null, folder);
  const hazes = () => readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name))).settings.haze);
  changeSettings(world.store, { haze: 3 });
  vi.runOnlyPendingTimers();
  changeSettings(world.store, { haze: 4 });
  await onFullDisk(() => vi.runOnlyPendingTimers());
  const { notices } = world.state;
  await onFullDisk(() => vi.runOnlyPendingTimers());
  expect(world.state.notices).toBe(notices);
  expect([hazes(), notices[0].title]).toEqual([[3], 'A crash would lose unsaved work']);
  vi.runOnlyPendingTimers();
  expect(hazes()).toEqual([4]);
});

test('a recovery folder that cannot be used stops neither the start nor the closing', async () => {
  const world = await World.opened();
  const folder = join(temporaryFolder(), 'recovery');
  writeFileSync(folder, '');
  const autosave = new Autosave(world.store, null, folder);
  autosave.offerRecovery();
  autosave.write();
  autosave.end();
  expect(world.state.notices).toEqual([]);
});
