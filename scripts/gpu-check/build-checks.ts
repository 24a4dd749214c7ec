// The tree that the GPU builds must give the host's image, and be nearly as quick to trace.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { writeMeshFile } from '../../app/cli/bench/import/mesh-files';
import { makeScanMesh } from '../../app/cli/bench/scan-mesh';
import type { BuildReport } from '../../app/cli/bench/trees/bench-build';
import { wholeMegabytes } from './limit-checks';
import { CLI, render, run, SCRATCH, type Check } from './renders';

const SCAN_TRIANGLES = 2_000_000;
const LEAST_SPEED_RATIO = 0.9;

export const BUILD_CHECKS: Record<string, Check> = {
  'tree-speed'(results) {
    const flags = ['--only', 'build', '--device', 'cuda', '--json', '--out', join(results, 'build.json')];
    const { build, trees } = JSON.parse(run([...CLI, 'bench', ...flags])) as BuildReport;
    const { ratio } = trees.find(({ name }) => name === 'device')!;
    assert(
      trees.every(({ rays }) => rays.every(({ differences }) => differences === 0)),
      'the trees give different hits',
    );
    assert(build.longestLaunchMs <= build.launchBudgetMs, `a launch took ${build.longestLaunchMs} ms`);
    assert(ratio >= LEAST_SPEED_RATIO, `rays run at ${ratio} times the thorough tree's speed`);
    return `built in ${build.ms.toFixed(0)} ms; rays run at ${ratio.toFixed(2)} times the thorough tree's speed`;
  },

  async 'tree-budget'() {
    const scan = join(SCRATCH, 'scan.ply');
    await writeMeshFile(scan, 'ply', makeScanMesh(SCAN_TRIANGLES));
    const ample = render('--spp 2', { shot: [scan] });
    const budget = wholeMegabytes(ample.stats.memory.leastBytes) + 256;
    const tight = render(`--spp 2 --vram-budget ${budget}`, { shot: [scan] });
    const { peakDeviceBytes, budgetBytes } = tight.stats.memory;
    assert(peakDeviceBytes <= budgetBytes, `${peakDeviceBytes} bytes were used under ${budget} MB`);
    assert(tight.file.equals(ample.file), 'the images differ');
    return `the same bits under ${budget} MB, which has no room to build in`;
  },
};
