// npm run chart -- SUITE.json [OUT.svg]: draws the manual's chart from what `tessera bench suite --out` wrote.
import { readFileSync, writeFileSync } from 'node:fs';
import type { SuiteReport } from '../../app/cli/bench/suite/suite-report';
import { suiteChart } from '../chart/suite-chart';
import { SetupError } from '../setup/commands';

export default function chart([file, out = 'docs/images/traversal.svg']: string[]): void {
  if (!file) throw new SetupError('Usage: npm run chart -- SUITE.json [OUT.svg]');
  const { device, scenes } = JSON.parse(readFileSync(file, 'utf8')) as Partial<SuiteReport>;
  if (!device || !scenes) throw new SetupError(`${file} is not a report of "tessera bench suite"`);
  writeFileSync(out, suiteChart({ device, scenes }));
}
