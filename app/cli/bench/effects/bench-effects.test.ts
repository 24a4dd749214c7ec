import { expect, test } from 'vitest';
import { workspace } from '../../testing/workspace';
import type { EffectsReport } from './effects-tables';

const TINY = 'bench effects --device cpu --scale 0.001 --size 32x18 --seconds 0.01 --out effects.json';

test('bench effects traces each effect after its peer, and the volume within its budget', () => {
  const { run, read } = workspace();
  const { status, stdout, stderr } = run(`${TINY} --pictures .`);
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(/1,000 strands[^]*Over its peer/);
  const { scenes } = JSON.parse(read('effects.json').toString()) as EffectsReport;
  const compared = scenes.filter(({ speeds }) => speeds.every(({ overPeer }) => overPeer !== null));
  expect(compared.map(({ name }) => name)).toEqual(['motion', 'subsurface', 'volume']);
  for (const { name, speeds, memory } of scenes) {
    expect(speeds.map(({ launchBudgetMs, samples }) => [launchBudgetMs, samples % 1])).toEqual([
      [8, 0],
      [50, 0],
    ]);
    expect(memory.peakDeviceBytes).toBeLessThanOrEqual(memory.budgetBytes);
    expect(memory.hostBytes > 0).toBe(name === 'volume');
    expect(read(`${name}.png`).toString('latin1', 1, 4)).toBe('PNG');
  }
});

test('a given mesh takes the place of the generated scan', () => {
  const { run, read } = workspace();
  const { status, stderr } = run(`${TINY} --only subsurface --scan model.gltf`);
  expect(status, stderr).toBe(0);
  const { scenes } = JSON.parse(read('effects.json').toString()) as EffectsReport;
  expect(scenes.map(({ holds }) => holds)).toEqual(['model.gltf, 2 triangles', 'model.gltf, 2 triangles']);
});
