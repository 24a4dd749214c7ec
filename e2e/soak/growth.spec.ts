import { expect, test } from '@playwright/test';
import { trendsOf } from './growth';

function grows(kind, valueAt) {
  const readings = Array.from({ length: 51 }, (_, round) => ({
    loads: 10 * round,
    figures: { main: { [kind]: valueAt(round) } },
  }));
  return trendsOf(readings)[0].grows;
}

test('the soak tells a slow leak from warming up, noise and a stray reading', () => {
  const settling = (round) => 10 * Math.min(round, 9) + 3 * Math.sin(round ** 2) + (round === 50 ? 80 : 0);
  expect(grows('memory, MB', settling)).toBe(false);
  expect(grows('memory, MB', (round) => settling(round) + 0.3 * round)).toBe(true);
  expect(grows('open files', (round) => 40 + (round % 2))).toBe(false);
  expect(grows('open files', (round) => 40 + Math.floor(round / 10))).toBe(true);
});
