import { expect, test } from 'vitest';
import { otherProjection, withLens } from './lens';

const CAMERA = { position: [1, 0, 5], target: [1, 0, 0], up: [0, 1, 0], fovDegrees: 90 };

test('the other projection keeps the framing, after a zoom too', () => {
  const flat = otherProjection(CAMERA);
  expect(flat).toEqual({ ...CAMERA, orthographicHeight: expect.closeTo(10) });
  expect(otherProjection(flat)).toStrictEqual(CAMERA);
  expect(otherProjection({ ...flat, orthographicHeight: 4 }).position).toEqual([1, 0, expect.closeTo(2)]);
});

test('the aperture is that of a full-frame lens, and the focus is left to the target until it is set', () => {
  const lens = { depthOfField: true, fStop: 2, focusDistance: null };
  expect(withLens(CAMERA, lens)).toStrictEqual({ ...CAMERA, apertureRadius: expect.closeTo(0.003, 6) });
  expect(withLens(CAMERA, { ...lens, focusDistance: 3 }).focusDistance).toBe(3);
  expect(withLens(CAMERA, { ...lens, depthOfField: false, focusDistance: 3 })).toBe(CAMERA);
});
