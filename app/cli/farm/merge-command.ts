import type { Command } from 'commander';
import { parseImagePath } from '../flag-values';
import { addDisplayOptions, warnOfDisplayFlags } from '../options/display-options';
import { merge, type MergeFlags } from './merge';

const EXAMPLES = `
Examples:
  tessera render room.glb --spp 1024 --sample-range 0-511 --out a.exr
  tessera render room.glb --spp 1024 --sample-range 512-1023 --out b.exr
  tessera merge a.exr b.exr --out room.exr
  tessera merge parts --out 'film.####.png'`;

export function addMergeCommand(program: Command): void {
  const command = program
    .command('merge')
    .description('join the parts of a render into the image that one run would give; needs no GPU and no model')
    .argument('<parts...>', 'EXR files from render --sample-range, in any order, or folders of them')
    .requiredOption(
      '--out <image>',
      'an .exr, a .png or a .jpg; with #### in its name, one for each frame',
      parseImagePath,
    )
    .optionsGroup('In place of what the parts were rendered with:')
    .option('--denoise', 'with Open Image Denoise')
    .option('--no-denoise', 'save the image as it was traced');
  addDisplayOptions(command, { namesDefaults: false })
    .addHelpText('after', EXAMPLES)
    .action((parts: string[], flags: MergeFlags) => {
      warnOfDisplayFlags(flags, flags.out);
      return merge(parts, flags);
    });
}
