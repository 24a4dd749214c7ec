// Runs clang-tidy on every .cpp file, and through them on the kernels, which live in headers.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { configureNative, NATIVE_BUILD } from './builds';
import { announce, run, SetupError } from './commands';
import { installPackages } from './debian';
import { nativeSources } from './native-sources';

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
}

const FOLDER = resolve('build/tidy');
/** These look only at the file that they are given, and only at the declarations that the pattern finds. */
const MAIN_FILE_CHECKS = '-*,misc-unused-using-decls,misc-unused-alias-decls';
const USING_OR_ALIAS = /\busing [\w:]+;|\bnamespace \w+ =/;

/** The build joins the files of a folder into one unit. */
function sourcesOf(unit: CompileCommand): CompileCommand[] {
  if (basename(dirname(unit.file)) !== 'Unity') return [unit];
  const included = [...readFileSync(unit.file, 'utf8').matchAll(/^#include "(.+)"/gm)];
  return included.map(([, file]) => ({ ...unit, file, command: unit.command.replace(unit.file, () => file) }));
}

/** A build without CUDA or the denoiser cannot parse the files that it leaves out, so they are named and skipped. */
function builtSources(): CompileCommand[] {
  const units = JSON.parse(readFileSync(`${NATIVE_BUILD}/compile_commands.json`, 'utf8')) as CompileCommand[];
  const commands = units.flatMap(sourcesOf);
  const skipped = nativeSources(['.cpp']).filter((source) => !commands.some(({ file }) => file === resolve(source)));
  if (skipped.length === 0) return commands;
  const { TESSERA_CUDA, TESSERA_DENOISER } = process.env;
  const lost = skipped.filter(
    (file) => (file.startsWith('native/denoise/') ? TESSERA_DENOISER : TESSERA_CUDA) === 'ON',
  );
  if (lost.length > 0) throw new SetupError(`No target builds ${lost.join(', ')}`);
  announce(`Skipping what this build leaves out: ${skipped.join(', ')}`);
  return commands;
}

/**
 * Most of the time goes on the standard headers, so each folder is read as one file, in which no name may be
 * defined twice. The static analyser takes the sources that a file named UnifiedSource includes for its own.
 */
function unified(sources: CompileCommand[]): CompileCommand {
  const folder = relative('native', dirname(sources[0].file));
  const file = join(FOLDER, `UnifiedSource-${folder.replaceAll('/', '-')}.cpp`);
  writeFileSync(file, sources.map((source) => `#include "${source.file}"  // NOLINT\n`).join(''));
  const paths = new Set(sources.flatMap(({ command }) => command.match(/ -(?:isystem |I|D)(?:"[^"]*"|\S)+/g) ?? []));
  const [{ directory, command }] = sources;
  return { directory, file, command: `${command.split(' -o ')[0]}${[...paths].join('')} -c "${file}"` };
}

function tidy(files: string[], flags: string[] = []): void {
  const command = ['clang-tidy', '-p', FOLDER, '--quiet', '--warnings-as-errors=*', ...flags];
  run('xargs', ['--null', '--no-run-if-empty', '--max-args=1', `--max-procs=${availableParallelism()}`, ...command], {
    input: files.join('\0'),
    stdio: ['pipe', 'inherit', 'inherit'],
  });
}

export function clangTidy(): void {
  installPackages(['clang-tidy']);
  configureNative({ tests: true });
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  const sources = builtSources();
  const mains = sources.filter(({ file }) => basename(file) === 'main.cpp');
  const parts = sources.filter((source) => !mains.includes(source));
  const folders = [...new Set(parts.map(({ file }) => dirname(file)))].map((folder) =>
    parts.filter(({ file }) => dirname(file) === folder),
  );
  const units = [...folders.sort((a, b) => b.length - a.length).map(unified), ...mains];
  writeFileSync(join(FOLDER, 'compile_commands.json'), JSON.stringify([...units, ...parts]));
  tidy(units.map(({ file }) => file));
  const withUsings = sources.map(({ file }) => file).filter((file) => USING_OR_ALIAS.test(readFileSync(file, 'utf8')));
  tidy(withUsings, [`--checks=${MAIN_FILE_CHECKS}`]);
}
