// `node scripts/bootstrap.js TASK [ARGS]` installs the npm packages if need be, then runs scripts/tasks/TASK.ts.
// It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** An optional package may be absent, since most are binaries for another platform. */
function isSatisfied([folder, locked]) {
  const manifest = join(folder, 'package.json');
  return existsSync(manifest) ? readJson(manifest).version === locked.version : locked.optional === true;
}

process.chdir(join(import.meta.dirname, '..'));
const packages = Object.entries(readJson('package-lock.json').packages).filter(([folder]) => folder !== '');
if (!packages.every(isSatisfied)) {
  // Some tasks' stdout is read by programs, so npm reports on stderr.
  const stdio = ['ignore', process.stderr, process.stderr];
  // No package needs its install script. Electron's only downloads the binary, which setup/electron.ts does on demand.
  // The last two flags undo what an outer npm passes on, when it installs Tessera globally or packs it as a dry run.
  const command = 'npm ci --include=dev --ignore-scripts --loglevel=error --no-global --no-dry-run';
  const { status } = spawnSync(command, { stdio, shell: true });
  if (status !== 0) process.exit(1);
}

const { register } = await import('tsx/esm/api');
register();
const [task, ...args] = process.argv.slice(2);
const { runTask } = await import('./setup/task.ts');
await runTask(task, args);
