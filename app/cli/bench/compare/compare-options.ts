import type { Command } from 'commander';
import { numberFrom } from '../../flag-values';
import { checkReportPath } from '../options';
import { publish, type ReportFlags } from '../report';
import { compareReports } from './compare-reports';
import { printComparison } from './comparison-tables';
import { readSavedReport, type ReportKind, type SavedReport } from './saved-report';

export interface CompareFlags {
  compare?: string;
  threshold?: number;
}

/** In percent. Other programs share the CPU, so its runs differ more. */
const DEFAULT_THRESHOLDS = { cuda: 5, cpu: 15 };

export function addCompareOptions(command: Command): Command {
  return command
    .option('--compare <old.json>', 'name what has regressed since that report')
    .option('--threshold <percent>', 'smaller changes are noise (default: 5, or 15 on the CPU)', numberFrom(0, 100))
    .hook('preAction', () => {
      const { compare, threshold } = command.opts<CompareFlags>();
      if (threshold !== undefined && compare === undefined) command.error('error: --threshold goes with --compare');
    });
}

/** Measures and publishes, with a comparison if one is asked for. A bad old report is refused before the long run. */
export async function publishCompared<Report extends SavedReport>(
  kind: ReportKind,
  measure: () => Promise<Report>,
  flags: ReportFlags & CompareFlags,
  printTables: (report: Report) => void,
): Promise<Report> {
  const { compare: file } = flags;
  checkReportPath(flags, file);
  const old = file === undefined ? undefined : { file, report: await readSavedReport(file, kind) };
  const report = await measure();
  const threshold = flags.threshold ?? DEFAULT_THRESHOLDS[report.device.kind === 'cuda' ? 'cuda' : 'cpu'];
  const comparison = old && compareReports(old.report, report, threshold / 100);
  await publish({ ...report, comparison }, flags, () => {
    printTables(report);
    if (old && comparison) printComparison(old.file, comparison);
  });
  return report;
}
