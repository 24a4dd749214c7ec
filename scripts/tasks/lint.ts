// npm run lint [-- CHECK...]: runs every check, or those named, and reports all that fail.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { configureNative, NATIVE_BUILD } from '../setup/builds';
import { announce, run, SetupError } from '../setup/commands';
import { installPackages } from '../setup/debian';
import { nativeSources } from '../setup/native-sources';

/** Every .cpp file. A build without CUDA cannot parse those that it leaves out, so they are named and skipped. */
function tidySources(): string[] {
  const sources = nativeSources(['.cpp']);
  if (process.env.TESSERA_CUDA === 'ON') return sources;
  const commands = JSON.parse(readFileSync(`${NATIVE_BUILD}/compile_commands.json`, 'utf8')) as { file: string }[];
  const isBuilt = (source: string) => commands.some(({ file }) => file === resolve(source));
  const skipped = sources.filter((source) => !isBuilt(source));
  if (skipped.length > 0) announce(`Skipping what this build leaves out: ${skipped.join(', ')}`);
  return sources.filter(isBuilt);
}

const CHECKS: Record<string, () => void> = {
  prettier: () => run('prettier', ['--check', '.']),
  tsc: () => run('tsc', []),
  eslint: () => run('eslint', ['--max-warnings=0', '.']),
  'clang-format'() {
    installPackages(['clang-format']);
    run('clang-format', ['--dry-run', '--Werror', ...nativeSources()]);
  },
  // The kernels are covered too: they live in headers that the .cpp files include.
  'clang-tidy'() {
    installPackages(['clang-tidy']);
    configureNative({ tests: true });
    const tidy = ['clang-tidy', '-p', NATIVE_BUILD, '--quiet', '--warnings-as-errors=*'];
    run('xargs', ['--null', '--max-args=1', `--max-procs=${availableParallelism()}`, ...tidy], {
      input: tidySources().join('\0'),
      stdio: ['pipe', 'inherit', 'inherit'],
    });
  },
};

function passes(name: string): boolean {
  announce(`Checking with ${name}`);
  try {
    CHECKS[name]();
    return true;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(error.message);
    return false;
  }
}

export default function lint(chosen: string[]): void {
  const names = Object.keys(CHECKS);
  if (!chosen.every((name) => names.includes(name))) {
    throw new SetupError(`Usage: npm run lint [-- ${names.join('|')} ...]`);
  }
  const failed = (chosen.length > 0 ? chosen : names).filter((name) => !passes(name));
  if (failed.length > 0) throw new SetupError(`These checks failed: ${failed.join(', ')}.`);
}
