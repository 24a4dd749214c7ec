import { expect, test, vi } from 'vitest';
import { DEFAULT_POINT_STYLE } from '../../document/points';
import { Surveyor } from './surveyor';
import { VIEW } from './testing/model-device';

vi.mock('./outline');
vi.mock('./surveys', () => ({
  *traceIds() {
    yield;
    return {};
  },
}));

test.each([
  [{ size: 2 }, true],
  [{ shape: 'spheres' }, true],
  [{ showOutliers: true }, true],
  [{ colorBy: 'height' }, false],
])('after the points change by %j, whether their outline is traced again is %s', (change, isTracedAgain) => {
  const scene = { instances: [], pointStyle: DEFAULT_POINT_STYLE };
  const surveyor = new Surveyor({ scene: { scene }, sendOutline: vi.fn() });
  surveyor.select(['scan']);
  expect(surveyor.hasQuestions(VIEW, true)).toBe(true);
  Array.from(surveyor.next(VIEW, 8));
  expect(surveyor.hasQuestions(VIEW, true)).toBe(false);
  scene.pointStyle = { ...DEFAULT_POINT_STYLE, ...change };
  expect(surveyor.hasQuestions(VIEW, true)).toBe(isTracedAgain);
});
