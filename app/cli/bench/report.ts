import type { Command } from 'commander';
import { writeAtomically } from '../../disk/atomic-file';
import { printJson } from '../output';

export interface ReportFlags {
  json?: boolean;
  out?: string;
}

export function addReportOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON in place of tables')
    .option('--out <file>', 'also write the JSON to a file');
}

export async function publish<Report>(
  report: Report,
  { out, json }: ReportFlags,
  printTables: (report: Report) => void,
): Promise<void> {
  if (out !== undefined) await writeAtomically(out, [`${JSON.stringify(report, null, 2)}\n`]);
  if (json) printJson(report);
  else printTables(report);
}
