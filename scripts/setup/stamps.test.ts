import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runIfStale } from './stamps';

function builtOnce() {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-stamps-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [source, output] = [join(folder, 'source/deep/a.ts'), join(folder, 'bundle.js')];
  mkdirSync(join(source, '..'), { recursive: true });
  writeFileSync(source, 'one');
  const step = { stamp: join(folder, 'stamps/step'), inputs: [join(folder, 'source')], outputs: [output] };
  const build = vi.fn(() => writeFileSync(output, ''));
  runIfStale(step, build);
  build.mockClear();
  return { step, build, source, output };
}

test('skips a step whose inputs are unchanged', () => {
  const { step, build } = builtOnce();
  runIfStale(step, build);
  expect(build).not.toHaveBeenCalled();
});

test.each([
  ['an input changes', ({ source }) => writeFileSync(source, 'another')],
  ['an input is deleted', ({ source }) => rmSync(source)],
  ['an output is deleted', ({ output }) => rmSync(output)],
])('runs again when %s', (_, change) => {
  const built = builtOnce();
  change(built);
  runIfStale(built.step, built.build);
  expect(built.build).toHaveBeenCalledOnce();
});

test('runs again after a failure that left an output behind', () => {
  const { step, build, output } = builtOnce();
  rmSync(output);
  const failHalfway = () => {
    writeFileSync(output, 'half');
    throw new Error('disk full');
  };
  expect(() => runIfStale(step, failHalfway)).toThrow('disk full');
  runIfStale(step, build);
  expect(build).toHaveBeenCalledOnce();
});
