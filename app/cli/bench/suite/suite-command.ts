import { Option, type Command } from 'commander';
import { deviceOption } from '../../device-option';
import { numberFrom } from '../../flag-values';
import { addCompareOptions, publishCompared, type CompareFlags } from '../compare/compare-options';
import { checkReportPath, sizeOption } from '../options';
import { addReportOptions, type ReportFlags } from '../report';
import { benchSuite, saveSuite, SUITE_SCENES, type SuiteFlags } from './bench-suite';
import { printSuiteTables } from './suite-tables';

interface Flags extends SuiteFlags, ReportFlags, CompareFlags {
  saveScenes?: string;
}

async function run(flags: Flags): Promise<void> {
  if (flags.saveScenes !== undefined) return saveSuite(flags.saveScenes, flags);

  checkReportPath(flags, flags.sponza, flags.dragon);
  const report = await publishCompared('bench suite', () => benchSuite(flags), flags, printSuiteTables);
  const { differences } = report.summary;
  if (differences > 0) throw new Error(`The kernels disagree on ${differences.toLocaleString('en')} hits`);
}

export function addSuiteCommand(bench: Command): void {
  const command = bench
    .command('suite')
    .description('trace the same rays through every traversal kernel, on three generated scenes and two of yours')
    .option('--sponza <file>', "Crytek's Sponza, in metres")
    .option('--dragon <file>', "Stanford's dragon_vrip.ply")
    .addOption(new Option('--only <scenes...>', 'run just these').choices(SUITE_SCENES))
    .addOption(deviceOption())
    .addOption(sizeOption())
    .option('--scale <factor>', "on the generated scenes' counts (default: 1, or 0.1 on the CPU)", numberFrom(1e-4, 4))
    .addOption(
      new Option('--save-scenes <folder>', "write the scenes as tessera-bench's input, and trace nothing").conflicts([
        'json',
        'out',
        'compare',
      ]),
    );
  addCompareOptions(addReportOptions(command)).action(async (flags: Flags) => {
    for (const name of ['sponza', 'dragon'] as const)
      if (flags.only?.includes(name) && flags[name] === undefined)
        command.error(`error: --only ${name} needs --${name}`);
    await run(flags);
  });
}
