import { Option, type Command } from 'commander';
import { STRAND_WIDTH_RANGE, type ModelSource, type UpAxis } from '../../document/model';
import { NEIGHBOURS } from '../../document/points';
import { UNIT_NAMES } from '../../document/units';
import { integerFrom, numberFrom } from '../flag-values';

export const FILE_HELP =
  'a glTF, USD, FBX, OBJ, PLY, STL, LAS, LAZ, PTS, XYZ, CSV, HAIR, VDB or NVDB file, or a .zip or a folder that holds one';

export interface ModelFlags extends Pick<ModelSource, 'unit' | 'member' | 'scene' | 'variant' | 'animation' | 'time'> {
  up?: UpAxis;
  neighbours?: number;
  strandWidth?: number;
  searchPath?: string[];
  add?: string[];
  /** No flag sets these: see `earlyShots`. */
  beforeLayers?: boolean;
  beforePoints?: boolean;
  beforeStrands?: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addModelOptions(command: Command): Command {
  return command
    .optionsGroup('Model:')
    .addOption(new Option('--up <axis>', "the file's up axis (default: as it says, else guessed)").choices(['y', 'z']))
    .addOption(new Option('--unit <unit>', "the file's unit (default: as it says, else guessed)").choices(UNIT_NAMES))
    .option('--time <seconds>', 'pose the model at this time (default: as saved)', numberFrom(-1e9, 1e9))
    .option('--animation <n>', "which of the file's animations, from 0", integerFrom(0, 1_000_000))
    .option('--scene <n>', "which of the file's scenes, from 0", integerFrom(0, 1_000_000))
    .option('--variant <name>', 'a material variant')
    .option('--member <path>', 'which model of an archive or a folder')
    .option(
      '--neighbours <n>',
      `how many nearest points give each point of a cloud its size and normal (default: ${NEIGHBOURS.usual})`,
      integerFrom(NEIGHBOURS.min, NEIGHBOURS.max),
    )
    .option(
      '--strand-width <factor>',
      'multiplies the widths of hair and other curves (default: 1)',
      numberFrom(STRAND_WIDTH_RANGE.min, STRAND_WIDTH_RANGE.max),
    )
    .option('--search-path <path>', 'where else to look for missing files; may be repeated', collect)
    .option('--add <file>', 'another model in the same scene; may be repeated', collect);
}

/** The flags apply to `path`. Added models share its search paths, its time, its neighbours and its strand width. */
export function sourcesOf(path: string, flags: ModelFlags): ModelSource[] {
  const { up: upAxis, unit, member, scene, variant, animation, time, searchPath: searchPaths, add = [] } = flags;
  const { neighbours, strandWidth, beforeLayers, beforePoints, beforeStrands } = flags;
  const shared = { time, searchPaths, neighbours, strandWidth, beforeLayers, beforePoints, beforeStrands };
  return [
    { path, upAxis, unit, member, scene, variant, animation, ...shared },
    ...add.map((added) => ({ path: added, ...shared })),
  ];
}
