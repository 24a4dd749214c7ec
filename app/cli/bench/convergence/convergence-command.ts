import { Option, type Command } from 'commander';
import { addCameraOptions, checkCameraFlags } from '../../camera-options';
import { deviceOption } from '../../device-option';
import { numberFrom, parseSize } from '../../flag-values';
import { checkReportPath } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { benchConvergence, CONVERGENCE_PARTS, type ConvergenceFlags } from './bench-convergence';
import { printConvergenceTables } from './convergence-tables';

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
      checkReportPath(flags, file, flags.env);
      await publish(await benchConvergence(file, flags), flags, printConvergenceTables);
    },
  );
}
