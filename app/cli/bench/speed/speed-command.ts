import type { Command } from 'commander';
import { addCameraOptions, checkCameraFlags } from '../../camera-options';
import { deviceOption } from '../../device-option';
import { integerFrom } from '../../flag-values';
import { checkReportPath, sizeOption } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { benchSpeed, printSpeedTables, type SpeedFlags } from './bench-speed';

export function addSpeedCommand(bench: Command): void {
  const command = bench
    .command('speed')
    .description("measure samples a second and noise a sample, beside Blender's Cycles on the same device")
    .argument('<file>', 'the scene')
    .addOption(deviceOption())
    .addOption(sizeOption())
    .option('--bounces <n>', 'most scattering events on a path', integerFrom(1, 1024), 8)
    .option(
      '--spp <n>',
      'samples of the two short renders; the long one has five times as many',
      integerFrom(1, 1e5),
      32,
    );
  addCameraOptions(addReportOptions(command)).action(async (file: string, flags: SpeedFlags & ReportFlags) => {
    checkCameraFlags(flags, command);
    checkReportPath(flags, file);
    await publish(await benchSpeed(file, flags), flags, printSpeedTables);
  });
}
