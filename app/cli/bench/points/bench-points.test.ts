import { expect, test } from 'vitest';
import { workspace } from '../../testing/workspace';
import type { PointsReport } from './points-tables';

test('bench points searches both kinds of cloud, and shows scans within their budgets', () => {
  const { run, read } = workspace();
  const flags = '--device cpu --millions 0.003 --size 32x18 --seconds 0.01 --out points.json';
  const { status, stdout, stderr } = run(`bench points ${flags}`);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/Same distances[^]*K = 64[^]*Bytes a point/);
  expect(stdout).not.toMatch(/NO|WRONG/);
  const { searches, showings } = JSON.parse(read('points.json').toString()) as PointsReport;
  // In a unit cube, the ball that holds 16 of 3,000 points has this radius. It is larger at the faces.
  expect(searches[0].build.meanReach / Math.cbrt((16 / 3000) * (3 / (4 * Math.PI)))).toBeCloseTo(1.06, 1);
  expect(showings.map(({ points }) => points)).toEqual([1500, 3000, 6000, 15_000, 15_000, 15_000]);
  for (const { bytesPerPoint, budgetBytes, peakDeviceBytes } of showings) {
    expect(bytesPerPoint).toBeLessThanOrEqual(32);
    expect(peakDeviceBytes).toBeLessThanOrEqual(budgetBytes ?? Infinity);
  }
});
