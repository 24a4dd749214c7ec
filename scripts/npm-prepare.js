// npm runs this before it packs or links Tessera, or installs it from git: the command line must be built by then.
// It also runs after a checkout's own `npm install`, which should stay quick.
import { spawnSync } from 'node:child_process';
import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import process from 'node:process';

const { env } = process;
const root = process.cwd();
const isGlobal = env.npm_config_global === 'true';
const isGitClone = basename(root).startsWith('git-clone');
const isCalledFromHere = `${env.INIT_CWD}${sep}`.startsWith(`${root}${sep}`);
const handsOn = ['pack', 'publish', 'link'].includes(env.npm_command) || (isGlobal && !isGitClone);
if (isCalledFromHere && !handsOn) process.exit(0);

// For a global install from git, npm leaves a link to its temporary clone where it is about to unpack the package.
if (isGlobal && isGitClone) {
  const installed = join(env.npm_config_global_prefix, 'lib/node_modules', env.npm_package_name);
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) {
    rmSync(installed);
    mkdirSync(installed);
  }
}

// `npm pack` prints the archive's name on stdout.
const stdio = ['ignore', process.stderr, process.stderr];
process.exitCode = spawnSync(process.execPath, ['scripts/bootstrap.js', 'pack'], { stdio }).status ?? 1;
