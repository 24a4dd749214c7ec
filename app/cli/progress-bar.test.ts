import { expect, test } from 'vitest';
import { ProgressBar } from './progress-bar';

/** What a job of ten seconds writes, when it reports every 10 ms. */
function outputOf(terminal) {
  const writes = [];
  let now = 0;
  const bar = new ProgressBar({ ...terminal, write: (text) => writes.push(text) }, () => now);
  for (; now < 10_000; now += 10) bar.update('Rendering', now / 10_000);
  bar.erase();
  return writes;
}

test('a log gets a plain line now and then', () => {
  expect(outputOf({ isTTY: false })).toEqual(['Rendering: 50%, 5 s left\n']);
});

test('a terminal gets one line that fits its width, and is left clean', () => {
  const writes = outputOf({ isTTY: true, columns: 40 });
  expect(writes).toHaveLength(100);
  expect(writes[49]).toBe(`\r\x1b[K${'█'.repeat(12)}${'░'.repeat(12)} Rendering: 50%`);
  expect(writes.at(-1)).toBe('\r\x1b[K');
});

test('a job with no fraction shows the time that it has taken', () => {
  const writes = [];
  let now = 0;
  const bar = new ProgressBar({ write: (text) => writes.push(text) }, () => now);
  now = 6000;
  bar.update('Denoising');
  expect(writes).toEqual(['Denoising: 6 s\n']);
});
