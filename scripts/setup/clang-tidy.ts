// Runs clang-tidy on every .cpp file, and through them on the kernels, which live in headers.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { configureNative, NATIVE_BUILD } from './builds';
import { announce, capture, run, SetupError, succeeds } from './commands';
import { installPackages } from './debian';
import { nativeSources } from './native-sources';

interface CompileCommand {
  directory: string;
  command: string;
  file: string;
}

interface Group {
  whole: CompileCommand;
  folders: CompileCommand[];
}

interface Job {
  file: string;
  /** Changes to those of .clang-tidy. */
  checks: string;
}

const FOLDER = resolve('build/tidy');
/** It is configured apart from the build, so that other tasks can run meanwhile. */
const CONFIGURED = join(FOLDER, 'native');
const FLAGS = ['-p', FOLDER, '--quiet', '--warnings-as-errors=*'];
/** A folder is in the first group that it matches. Those of one group share headers, and no private name. */
const GROUPS = [/^volume/, /^(kernel|bench|tests)/, /./];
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
  const units = JSON.parse(readFileSync(join(CONFIGURED, 'compile_commands.json'), 'utf8')) as CompileCommand[];
  // The generated headers are the build's.
  const commands = units
    .flatMap(sourcesOf)
    .map((source) => ({ ...source, command: source.command.replaceAll(CONFIGURED, () => resolve(NATIVE_BUILD)) }));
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
 * Many files as one, in which no name may be defined twice. The static analyser takes the sources that a file named
 * UnifiedSource includes for its own.
 */
function unified(name: string, sources: CompileCommand[]): CompileCommand {
  const file = join(FOLDER, `UnifiedSource-${name.replaceAll('/', '-')}.cpp`);
  writeFileSync(file, sources.map((source) => `#include "${source.file}"  // NOLINT\n`).join(''));
  const paths = new Set(sources.flatMap(({ command }) => command.match(/ -(?:isystem |I|D)(?:"[^"]*"|\S)+/g) ?? []));
  const [{ directory, command }] = sources;
  return { directory, file, command: `${command.split(' -o ')[0]}${[...paths].join('')} -c "${file}"` };
}

const folderOf = ({ file }: CompileCommand): string => relative('native', dirname(file));

/** The folders of most files come first, so that the last jobs are short. */
function groupsOf(parts: CompileCommand[]): Group[] {
  const folders = [...new Set(parts.map(folderOf))]
    .map((name) => ({ name, sources: parts.filter((source) => folderOf(source) === name) }))
    .sort((a, b) => b.sources.length - a.sources.length);
  return GROUPS.flatMap((_, index) => {
    const members = folders.filter(({ name }) => GROUPS.findIndex((pattern) => pattern.test(name)) === index);
    if (members.length === 0) return [];
    const sources = members.flatMap((member) => member.sources);
    return { whole: unified(`group${index}`, sources), folders: members.map((one) => unified(one.name, one.sources)) };
  });
}

/**
 * Most checks spend their time on the headers, so they read a group at once. The analyser reads each folder alone,
 * since it would follow calls from one into another, and take longer. So do the compiler's warnings, since a name
 * cannot shadow one of another folder.
 */
function jobsOf({ whole, folders }: Group, analyserChecks: string): Job[] {
  if (folders.length > 1) {
    if (succeeds('clang-tidy', [...FLAGS, `--checks=${MAIN_FILE_CHECKS}`, whole.file])) {
      return [
        { file: whole.file, checks: '-clang-analyzer-*,-clang-diagnostic-*' },
        ...folders.map(({ file }) => ({ file, checks: analyserChecks })),
      ];
    }
    announce(`${relative('.', whole.file)} does not compile, so its folders are read one by one, which is slower`);
  }
  return folders.map(({ file }) => ({ file, checks: '' }));
}

function tidy(jobs: Job[]): void {
  run('xargs', ['--null', '--max-args=2', `--max-procs=${availableParallelism()}`, 'clang-tidy', ...FLAGS], {
    input: jobs.flatMap(({ file, checks }) => [`--checks=${checks}`, file]).join('\0'),
    stdio: ['pipe', 'inherit', 'inherit'],
  });
}

export function clangTidy(): void {
  installPackages(['clang-tidy']);
  rmSync(FOLDER, { recursive: true, force: true });
  configureNative({ tests: true, folder: CONFIGURED });
  const sources = builtSources();
  const mains = sources.filter(({ file }) => basename(file) === 'main.cpp');
  const groups = groupsOf(sources.filter((source) => !mains.includes(source)));
  const units = groups.flatMap(({ whole, folders }) => [whole, ...folders]);
  writeFileSync(join(FOLDER, 'compile_commands.json'), JSON.stringify([...units, ...sources]));
  const analysers = capture('clang-tidy', ['--list-checks']).match(/clang-analyzer-\S+/g) ?? [];
  const withUsings = sources.filter(({ file }) => USING_OR_ALIAS.test(readFileSync(file, 'utf8')));
  tidy([
    ...groups.flatMap((group) => jobsOf(group, ['-*', 'clang-diagnostic-*', ...analysers].join())),
    ...mains.map(({ file }) => ({ file, checks: '' })),
    ...withUsings.map(({ file }) => ({ file, checks: MAIN_FILE_CHECKS })),
  ]);
}
