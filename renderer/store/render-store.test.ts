import { expect, test } from 'vitest';
import { statusArrived, useRenderState } from './render-store';

test('ray rates come from differences within a pass, and an idle status adds none', () => {
  for (const [pass, rays, seconds] of [
    [0, 100, 1],
    [0, 400, 2],
    [0, 400, 2],
    [1, 1000, 4],
  ]) {
    statusArrived({ pass, stats: { rays, seconds } });
  }
  expect(useRenderState.getState().rayRates).toEqual([100, 300, 250]);
});
