import { InvalidArgumentError, Option, type Command } from 'commander';
import { integerFrom } from '../../flag-values';
import { MESH_FORMATS } from './mesh-files';
import { PEER_NAMES } from './peers';

const IMPORT_FLAGS = ['triangles', 'formats', 'peers'];
/** Half of what the importer takes in one mesh. As OBJ it is 6 GB. */
const MOST_TRIANGLES = 50_000_000;

function listOf<T>(parse: (text: string) => T): (text: string) => T[] {
  return (text) => [...new Set(text.split(',').map(parse))];
}

function oneOf<T extends string>(choices: readonly T[]): (text: string) => T {
  return (text) => {
    const choice = choices.find((name) => name === text.trim().toLowerCase());
    if (choice) return choice;
    throw new InvalidArgumentError(`Give one or more of ${choices.join(', ')}, with commas between.`);
  };
}

export function addImportOptions(command: Command): Command {
  const list = <T>(flags: string, about: string, parse: (text: string) => T[], usual: string): Option =>
    new Option(flags, about).argParser(parse).default(parse(usual), usual);
  const parsePeers = (text: string): string[] => (text === 'none' ? [] : listOf(oneOf(PEER_NAMES))(text));
  return command
    .optionsGroup('With --only import:')
    .addOption(list('--triangles <list>', "the meshes' sizes", listOf(integerFrom(1, MOST_TRIANGLES)), '1e6,3e6,10e6'))
    .addOption(list('--formats <list>', 'the files to make', listOf(oneOf(MESH_FORMATS)), MESH_FORMATS.join()))
    .addOption(list('--peers <list|none>', 'the importers to compare with', parsePeers, PEER_NAMES.join()));
}

export function checkImportFlags(file: string | undefined, only: string | undefined, command: Command): void {
  if (only === 'import' && file !== undefined) command.error('error: --only import makes its own files, so give none');
  const stray = IMPORT_FLAGS.find((name) => command.getOptionValueSource(name) === 'cli');
  if (only !== 'import' && stray) command.error(`error: --${stray} goes with --only import`);
}
