import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/world';
import { RotatingLog } from './log';

const textOf = (line: string) => line.replace(/^\d{4}\S+Z /, '');

test('the log keeps its newest entries, in two files of bounded size', () => {
  const folder = temporaryFolder();
  const log = new RotatingLog(join(folder, 'a.log'), 300);
  for (let entry = 0; entry < 100; entry++) log.write(`entry ${entry}`);
  expect(readdirSync(folder)).toEqual(['a.log', 'a.log.1']);
  for (const name of readdirSync(folder)) expect(statSync(join(folder, name)).size).toBeLessThan(340);
  expect(log.lastLines(10).map(textOf)).toEqual(Array.from({ length: 10 }, (_, at) => `entry ${90 + at}`));
});

test('an entry is cut short, indented, and cannot steer a terminal', () => {
  const log = new RotatingLog(join(temporaryFolder(), 'a.log'));
  log.write('one\u001b[2J\ntwo\n');
  log.write('x'.repeat(100_000));
  expect(log.lastLines(9).map(textOf)).toEqual(['one\uFFFD[2J', '  two', 'x'.repeat(8000)]);
});

test('a log that cannot be written does no harm, and goes on once it can', () => {
  const obstacle = join(temporaryFolder(), 'logs');
  writeFileSync(obstacle, '');
  const log = new RotatingLog(join(obstacle, 'a.log'));
  log.write('lost');
  expect(log.lastLines(9)).toEqual([]);
  rmSync(obstacle);
  log.write('kept');
  expect(log.lastLines(9).map(textOf)).toEqual(['kept']);
});
