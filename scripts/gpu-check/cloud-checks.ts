// A point cloud must give the CPU's picture, and the same bits however it is built and traced.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { writeCloudPly } from '../../app/cli/bench/points/generated-clouds';
import { compareDevices } from './agreement-checks';
import { wholeMegabytes } from './limit-checks';
import { render, SCRATCH, type Check } from './renders';
import { sanitize, SANITIZERS } from './tool-checks';

/** Near enough that discs are blended. */
const VIEW = '--up y --unit m --look-from=-3,3,6 --look-at=0,0,0 --sky 40,30,1'.split(' ');

async function yardOf(points: number): Promise<string[]> {
  const file = join(SCRATCH, 'yard.ply');
  await writeCloudPly(file, 'scan', points);
  return [file, ...VIEW];
}

export const CLOUD_CHECKS: Record<string, Check> = {
  'cloud-agreement': async () => compareDevices('--size 960x540 --spp 16', await yardOf(300_000)),

  async 'cloud-bits'() {
    const shot = await yardOf(3_000_000);
    const flags = '--size 960x540 --spp 2';
    const plain = render(`${flags} --kernels precompiled`, { shot });
    const budget = `--vram-budget ${wholeMegabytes(plain.stats.memory.leastBytes) + 32}`;
    for (const other of ['--kernels specialised', '--launch-ms 0.2', '--block-size 256', budget]) {
      const { file, stats } = render(`${flags} ${other}`, { shot });
      assert(file.equals(plain.file), `the image differs with ${other}`);
      assert(stats.memory.peakDeviceBytes <= stats.memory.budgetBytes, `the budget is passed with ${other}`);
      assert(other !== budget || stats.memory.hostBytes > 0, 'nothing moved to the host');
    }
    return `the same bits with specialised kernels, short launches, other blocks and ${budget}`;
  },

  async 'cloud-sanitizer'() {
    const shot = await yardOf(20_000);
    const counts = [8, 16, 64];
    for (const [index, tool] of SANITIZERS.entries())
      sanitize(tool, `--size 160x90 --spp 2 --launch-ms 2 --neighbours ${counts[index]}`, shot);
    return `no errors from ${SANITIZERS.join(', ')}`;
  },
};
