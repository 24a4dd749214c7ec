import { expect, test } from 'vitest';
import { Report, warningsOf } from './report';

test('notes on thousands of meshes neither hide a warning nor become one', () => {
  const report = new Report('town.obj');
  for (let mesh = 0; mesh < 6000; mesh++)
    report.add('assumed', { type: 'mesh', name: `house ${mesh}` }, 'it is smoothed');
  report.add('ignored', report.file, 'lines are left out');
  report.add('ignored', report.file, 'lines are left out');
  expect(warningsOf(report.list())).toEqual(['File "town.obj": lines are left out.']);
  expect(report.list().at(-1).text).toBe('the report leaves out 5,000 more lines of this kind');
});
