// npm run lint [-- CHECK...]: runs every check, or those named, and reports all that fail.
import { clangTidy } from '../setup/clang-tidy';
import { announce, run, SetupError } from '../setup/commands';
import { installPackages } from '../setup/debian';
import { nativeSources } from '../setup/native-sources';

const CHECKS: Record<string, () => void> = {
  prettier: () => run('prettier', ['--check', '.']),
  tsc: () => run('tsc', []),
  eslint: () => run('eslint', ['--max-warnings=0', '.']),
  'clang-format'() {
    installPackages(['clang-format']);
    run('clang-format', ['--dry-run', '--Werror', ...nativeSources()]);
  },
  'clang-tidy': clangTidy,
};

/** The first group needs no native build, so it can run beside one. */
const GROUPS: Record<string, string[]> = {
  scripts: Object.keys(CHECKS).filter((name) => !name.startsWith('clang-')),
  native: Object.keys(CHECKS).filter((name) => name.startsWith('clang-')),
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

export default function lint(words: string[]): void {
  const chosen = words.flatMap((word) => GROUPS[word] ?? word);
  const names = Object.keys(CHECKS);
  if (!chosen.every((name) => names.includes(name))) {
    throw new SetupError(`Usage: npm run lint [-- ${[...names, ...Object.keys(GROUPS)].join('|')} ...]`);
  }
  const failed = (chosen.length > 0 ? chosen : names).filter((name) => !passes(name));
  if (failed.length > 0) throw new SetupError(`These checks failed: ${failed.join(', ')}.`);
}
