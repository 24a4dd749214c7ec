import { Argument, Option, type Command } from 'commander';
import { integerFrom, parseSize } from '../../flag-values';
import { checkReportPath } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { benchEffectsCycles, SHORTENING, type EffectsFlags } from './bench-effects-cycles';
import { printEffectTables } from './effect-tables';
import { EFFECTS, type Effect } from './scenes';

const SIZE = '160x120';

export function addEffectsCyclesCommand(bench: Command): void {
  const command = bench
    .command('effects-cycles')
    .description("compare hair, motion blur, subsurface scattering and a volume with Blender's Cycles on the CPU")
    .addArgument(new Argument('[scenes...]', 'the scenes to run (default: all)').choices(EFFECTS))
    .addOption(new Option('--size <WxH>', 'in pixels').argParser(parseSize).default(parseSize(SIZE), SIZE))
    .option(
      '--spp <n>',
      "samples of Cycles' converged image, which set the time (default: the scene's)",
      integerFrom(SHORTENING, 1e5),
    )
    .option('--bounces <n>', "most scattering events on a path (default: the scene's)", integerFrom(1, 1024))
    .option('--walk-as-volume', 'give Cycles a volume in place of its subsurface node; it needs --bounces 1024')
    .option('--pictures <folder>', 'save the converged images there, denoised');
  addReportOptions(command).action(async (scenes: Effect[], flags: EffectsFlags & ReportFlags) => {
    checkReportPath(flags);
    await publish(await benchEffectsCycles(scenes.length > 0 ? scenes : EFFECTS, flags), flags, printEffectTables);
  });
}
