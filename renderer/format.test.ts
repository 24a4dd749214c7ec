import { expect, test } from 'vitest';
import { formatDuration, formatMeasure, formatMegabytes, formatRate, formatShapes, formatSize } from './format';

test('a measure keeps three figures as rounding carries it over a power of ten', () => {
  expect([9.994, 9.996, 99.96, 12_345.6].map(formatMeasure)).toEqual(['9.99', '10.0', '100', '12,346']);
});

test('each quantity picks its unit', () => {
  expect([0, 100, 3 * 2 ** 19].map(formatMegabytes)).toEqual(['0 MB', '< 0.01 MB', '1.50 MB']);
  expect([8.25, 999.9, 179_900].map(formatDuration)).toEqual(['8.25 ms', '1.00 s', '3 min 0 s']);
  expect([900, 2.5e6, 3e9].map(formatRate)).toEqual(['0.90 k', '2.50 M', '3.00 G']);
  expect(formatSize([0.02, 0.001, 0])).toBe('20.0 × 1.00 × 0.00 mm');
});

test('a model counts the shapes that it has', () => {
  const models = [{ triangles: 1 }, { triangles: 0, points: 2000 }, { triangles: 12, points: 1 }];
  expect(models.map(formatShapes)).toEqual(['1 triangle', '2,000 points', '12 triangles, 1 point']);
  const others = [{ triangles: 0 }, { triangles: 0, curves: 5, voxels: 4096 }];
  expect(others.map(formatShapes)).toEqual(['0 triangles', '5 strands, 4,096 voxels']);
});
