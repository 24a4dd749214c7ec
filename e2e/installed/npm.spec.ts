// The command line, as npm installs it away from the checkout.
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../support/tessera';
import { expectRedBallFrom, test } from './fixtures';

function npm(cwd, ...args) {
  // The npm that started these tests has left its own settings here.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));
  return execFileSync('npm', args, { cwd, env, encoding: 'utf8' }).trim();
}

async function expectRenderOnceInstalled(user, source) {
  npm(user.home, 'install', '--global', '--prefix', user.file('prefix'), '--prefer-offline', '--no-audit', source);
  symlinkSync(process.execPath, user.file('path/node'));
  await expectRedBallFrom(user, user.file('prefix/bin/tessera'));
}

test('it installs from `npm pack`, and renders', async ({ user }) => {
  await expectRenderOnceInstalled(user, user.file(npm(ROOT, 'pack', '--silent', '--pack-destination', user.home)));
});

test('it installs from a git URL, and renders', async ({ user }) => {
  // npm builds the last commit afresh.
  test.setTimeout(0);
  await expectRenderOnceInstalled(user, `git+${pathToFileURL(ROOT).href}`);
});
