import { spawnSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { RaySpeeds, TraversalResult } from '../../../document/traversal-result';
import { workspace } from '../../testing/workspace';
import { besideQuoted } from './quoted-figures';
import { summaryOf, type SuiteReport } from './suite-report';

const SMALL = '--device cpu --size 32x18 --scale 0.0005';

function speeds(kind: RaySpeeds['kind'], ratio: number, byName: Record<string, number>, differences = 0): RaySpeeds {
  const kernels = Object.entries(byName).map(([name, megaraysPerSecond]) => ({ name, megaraysPerSecond, differences }));
  return { kind, count: 1, kernels, bestStack: 'binaryLocalStack', ratio };
}

describe('bench suite', () => {
  it('traces every kind of ray in each generated scene, and in a file', () => {
    const { run, read } = workspace();
    const { status, stdout, stderr } = run(`bench suite ${SMALL} --dragon model.gltf --out suite.json`);
    expect(status, stderr).toBe(0);
    expect(stderr).toMatch(/--dragon has 2 triangles.*871,414/);
    expect(stdout).toMatch(/rings, Mrays\/s[^]*hairball, Mrays\/s[^]*Bytes a triangle[^]*Best stack/);
    expect(stdout).not.toContain('OptiX');
    const { scenes, summary } = JSON.parse(read('suite.json').toString()) as SuiteReport;
    expect(scenes.map(({ name }) => name)).toEqual(['dragon', 'rings', 'instances', 'hairball']);
    for (const { traversal } of scenes.slice(1))
      expect(traversal.rays.map(({ kind }) => kind)).toEqual(['primary', 'diffuse1', 'diffuse2', 'shadow']);
    expect(summary).toEqual({ ...summaryOf(scenes), differences: 0 });
  }, 60_000);

  it('saves scenes that tessera-bench can trace after their folder has moved', () => {
    const { run, read, folder } = workspace();
    expect(run(`bench suite ${SMALL} --only hairball --save-scenes saved`)).toMatchObject({ status: 0, stdout: '' });
    const cwd = join(folder, 'moved');
    renameSync(join(folder, 'saved'), cwd);
    const traced = spawnSync(resolve('out/cli/tessera-bench'), { cwd, input: read('moved/hairball.txt') });
    expect((JSON.parse(traced.stdout.toString()) as TraversalResult).rays[0].count).toBe(32 * 18);
  });

  it('refuses a scene whose file is not given', () => {
    const { status, stderr } = workspace().run('bench suite --only sponza');
    expect([status, stderr]).toEqual([2, expect.stringContaining('needs --sponza')]);
  });
});

describe('besideQuoted', () => {
  const rays = [
    speeds('primary', 1, { stackless: 2 * 2192, binaryLocalStack: 4789, wide4LocalStack: 1 }),
    speeds('shadow', 1, { stackless: 8 * 1015, binaryLocalStack: 1936, wide4LocalStack: 1 }),
  ];

  it('gives the mean over OptiX, and the kernels under their floors', () => {
    const beside = besideQuoted('sponza', 262_267, rays);
    expect(beside?.optixRatio).toBeCloseTo(4);
    expect(beside?.underFloor).toEqual([
      { kernel: 'binaryLocalStack', kind: 'primary', megaraysPerSecond: 4789, floor: 4790 },
    ]);
  });

  it('quotes nothing for another mesh or scene', () => {
    expect(besideQuoted('dragon', 202_520, rays)).toBeUndefined();
    expect(besideQuoted('rings', 262_267, rays)).toBeUndefined();
  });
});

it("summaryOf takes geometric means, and counts every hit that differs, but for Embree's", () => {
  const rays = [
    speeds('primary', 0.5, { stackless: 1, embree: 4 }, 1),
    speeds('shadow', 8, { stackless: 1, embree: 1 }, 2),
  ];
  const summary = summaryOf([{ name: 'a', triangles: 1, instances: 1, traversal: { buildMs: 0, treeBytes: 0, rays } }]);
  expect(summary).toEqual({ bestStack: expect.closeTo(2), embree: expect.closeTo(0.5), differences: 3 });
});
