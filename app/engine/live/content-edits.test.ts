import { expect, test } from 'vitest';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../launch-budget';
import { setUp } from './testing/model-device';

test('during a run of edits to the content, launches are short and frames reach full resolution', () => {
  const { run, live, adjust, launches, frames } = setUp({ pathsPerMs: 200_000, sampleLimit: 1e6 });
  run(500);
  launches.length = 0;
  for (let contentId = 2; contentId < 12; contentId++) {
    frames.length = 0;
    live.contentChanged(contentId);
    adjust({ contentId });
    run(16);
    expect(frames.at(-1)?.divisor).toBe(1);
  }
  expect(new Set(launches.map(({ budgetMs }) => budgetMs))).toEqual(new Set([SHORT_LAUNCH_MS]));
  run(500);
  expect(launches.at(-1)?.budgetMs).toBe(LONG_LAUNCH_MS);
});
