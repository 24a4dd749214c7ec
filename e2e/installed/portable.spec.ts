import { execFileSync } from 'node:child_process';
import { renameSync, symlinkSync } from 'node:fs';
import { PORTABLE, PORTABLE_NAME } from '../../scripts/package/config';
import { expect, expectRedBallFrom, makeLight, test } from './fixtures';

/** The bundled scene's glazes cover far more of the viewport than this; the backdrop and an empty stage have none. */
const LEAST_BLUE_SHARE = 0.02;

test('the portable build runs where it is unpacked: the window, and the command line through a link', async ({
  user,
}) => {
  execFileSync('tar', ['--extract', '--file', PORTABLE, '--directory', user.home]);
  const folder = user.file('my tools');
  renameSync(user.file(PORTABLE_NAME), folder);
  symlinkSync(`${folder}/bin/tessera`, user.file('path/tessera'));
  await expectRedBallFrom(user, 'tessera');

  const tessera = await user.openWindow(`${folder}/tessera`);
  await makeLight(tessera);
  await tessera.expectTraced((picture) => picture.region('blue').share).toBeGreaterThan(LEAST_BLUE_SHARE);
  expect(tessera.errors).toEqual([]);
});
