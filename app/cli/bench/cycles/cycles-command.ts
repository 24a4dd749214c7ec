import type { Command } from 'commander';
import { SETTING_RANGES } from '../../../document/document';
import { integerFrom } from '../../flag-values';
import { checkReportPath } from '../options';
import { benchCycles, printCyclesTables, type CyclesFlags } from './bench-cycles';
import { addReportOptions, publish, type ReportFlags } from '../report';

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
    checkReportPath(flags, cases, flags.script);
    await publish(await benchCycles(cases, names, flags), flags, printCyclesTables);
  });
}
