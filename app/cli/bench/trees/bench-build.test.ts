import { expect, test } from 'vitest';
import { workspace } from '../../testing/workspace';
import type { BuildReport } from './bench-build';

test('bench --only build finds the same hits in every tree of a file', () => {
  const { run, read } = workspace();
  const { status, stdout, stderr } = run('bench model.gltf --only build --device cpu --size 32x18 --out build.json');
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/ms without it[^]*Over thorough/);
  const { trees, build, refit } = JSON.parse(read('build.json').toString()) as BuildReport;
  expect(trees.map(({ name }) => name)).toEqual(['thorough', 'quick', 'device', 'refitted']);
  expect(trees[0].ratio).toBe(1);
  expect(new Set(trees.flatMap(({ rays }) => rays.map(({ differences }) => differences)))).toEqual(new Set([0]));
  expect(build.kernelMs).toHaveProperty('mergeClusters');
  expect(refit.kernelMs).toHaveProperty('refit');
});
