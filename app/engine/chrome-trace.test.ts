import { expect, test } from 'vitest';
import { chromeTrace } from './chrome-trace';

test('gives launches and kernels a track each, in microseconds', () => {
  const launch = { startMs: 2, ms: 7.5, budgetMs: 8, parkedRays: 3, firstItem: 0, endItem: 64 };
  const kernels = [{ name: 'shade', role: 'shading' }];
  const stats = { device: { name: 'A card' }, launches: { count: 1, recent: [launch] }, kernels };
  const { traceEvents, otherData } = chromeTrace(stats, [{ name: 'shade', startMs: 3, ms: 0.25 }]);
  expect(traceEvents.filter(({ ph }) => ph === 'X')).toMatchObject([
    { name: 'launch', tid: 1, ts: 2000, dur: 7500, args: { budgetMs: 8, parkedRays: 3 } },
    { name: 'shade', cat: 'shading', tid: 2, ts: 3000, dur: 250 },
  ]);
  expect(otherData).toEqual({ ...stats, launches: { count: 1 } });
});
