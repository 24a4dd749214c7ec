import { Option, type Command } from 'commander';
import { SETTING_RANGES } from '../../../document/document';
import { addCameraOptions, checkCameraFlags } from '../../camera-options';
import { integerFrom, numberFrom, parseSize } from '../../flag-values';
import { checkOutputPaths } from '../../output-paths';
import { addReportOptions, deviceOption, publish, type ReportFlags } from '../report';
import { benchConvergence, CONVERGENCE_PARTS, type ConvergenceFlags } from './bench-convergence';
import { benchCycles, printCyclesTables, type CyclesFlags } from './bench-cycles';
import { printConvergenceTables } from './convergence-tables';

export function addCyclesCommand(bench: Command): void {
  const command = bench
    .command('cycles')
    .description("measure the error against reference images at equal time, beside Blender's Cycles on the CPU")
    .argument('<cases>', 'a JSON list of scenes and their reference images')
    .argument('[names...]', 'the cases to run (default: all)')
    .requiredOption('--script <file>', 'the Python script that renders a case in Blender')
    .option('--seeds <n>', 'renders of each case by each renderer', integerFrom(2, 100), 3)
    .option(
      '--spp <n>',
      "Cycles' samples, which set the time (default: the case's)",
      integerFrom(2, SETTING_RANGES.sampleLimit.max),
    );
  addReportOptions(command).action(async (cases: string, names: string[], flags: CyclesFlags & ReportFlags) => {
    if (flags.out !== undefined) checkOutputPaths([flags.out], [cases, flags.script]);
    await publish(await benchCycles(cases, names, flags), flags, printCyclesTables);
  });
}

export function addConvergenceCommand(bench: Command): void {
  const command = bench
    .command('convergence')
    .description("measure how soon the window's picture is clean, many emitters and adaptive sampling")
    .argument('[file]', 'the scene (default: the bundled one)')
    .addOption(new Option('--only <part>', 'run just this').choices(CONVERGENCE_PARTS))
    .addOption(deviceOption())
    .option('--size <WxH>', 'in pixels (default: 1920x1080, or 160x90 on the CPU)', parseSize)
    .option(
      '--seconds <s>',
      'when the last picture is judged; all other times scale with it',
      numberFrom(0.01, 3600),
      10,
    )
    .option('--env <file>', 'the light to render under (default: a studio)')
    .option('--frames <folder>', "save an orbit's frames there, as orbit.png");
  addCameraOptions(addReportOptions(command)).action(
    async (file: string | undefined, flags: ConvergenceFlags & ReportFlags) => {
      checkCameraFlags(flags, command);
      if (flags.only === 'orbit' && flags.frames === undefined) command.error('error: --only orbit needs --frames');
      if (flags.out !== undefined)
        checkOutputPaths(
          [flags.out],
          [file, flags.env].filter((path) => path !== undefined),
        );
      await publish(await benchConvergence(file, flags), flags, printConvergenceTables);
    },
  );
}
