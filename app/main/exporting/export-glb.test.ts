import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fillAtomically } from '../../disk/atomic-file';
import { temporaryFolder, World } from '../testing/world';
import { exportGlb } from './export-glb';

test('a cancelled export removes what its killed importer had written', async () => {
  const [{ store }, folder, cancel] = [await World.opened(), temporaryFolder(), new AbortController()];
  const path = join(folder, 'a.glb');
  let partial;
  await fillAtomically(path, async (file) => void (partial = file.path));
  const importer = {
    ...{ ended: cancel.signal, exited: Promise.resolve() },
    async call() {
      writeFileSync(partial.replace(`-${process.pid}-`, `-${spawnSync('true').pid}-`), 'half');
      cancel.abort();
      throw new Error('The import was stopped.');
    },
  };
  const loader = { takeTurn: (_, work) => work({ importer: () => importer, signal: cancel.signal }) };
  await exportGlb({ store, loader, dialogs: { askWhereToExport: async () => path } });
  expect([cancel.signal.aborted, readdirSync(folder)]).toEqual([true, ['a.glb']]);
});
