// Limits and kills must not change an image.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { peekCheckpoint } from '../../app/engine/checkpoint';
import { render, renderCommand, SCRATCH, type Check } from './renders';

const REGISTERS_PER_BLOCK = 65_536;
const MOST_THREADS = 1024;

export const wholeMegabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);

/** Returns the checkpoint's samples. */
async function killOnceSaved(flags: string, checkpoint: string): Promise<number> {
  const [command, ...args] = renderCommand(flags);
  const child = spawn(command, args, { cwd: SCRATCH, stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(child, 'exit');
  while (!existsSync(checkpoint) && child.exitCode === null && child.signalCode === null) await setTimeout(10);
  await setTimeout(100);
  child.kill('SIGKILL');
  await ended;
  const state = peekCheckpoint(checkpoint, { width: 1920, height: 1080 });
  assert(state && child.signalCode === 'SIGKILL', 'the render ended by itself');
  return state.startedItems / (1920 * 1080);
}

export const LIMIT_CHECKS: Record<string, Check> = {
  'short-launches'() {
    const [long, short] = [50, 0.2].map((ms) => render(`--spp 4 --launch-ms ${ms}`));
    assert(short.stats.launches.parkedRays > 0, 'no ray was parked');
    assert(long.file.equals(short.file), 'the images differ');
    return `the same bits with ${short.stats.launches.parkedRays} rays parked in ${short.stats.launches.count} launches`;
  },

  'tight-budget'() {
    const ample = render('--spp 2');
    const least = wholeMegabytes(ample.stats.memory.leastBytes);
    const placements = [least + 64, least].map((budget) => {
      const { file, stats } = render(`--spp 2 --vram-budget ${budget}`);
      const { peakDeviceBytes, budgetBytes, hostBytes } = stats.memory;
      assert(peakDeviceBytes <= budgetBytes, `${peakDeviceBytes} bytes were used under ${budget} MB`);
      assert(hostBytes > 0 || budget > least, 'nothing moved to the host');
      assert(file.equals(ample.file), `the image under ${budget} MB differs`);
      return `${budget} MB (${wholeMegabytes(hostBytes)} on the host)`;
    });
    return `the same bits under ${placements.join(' and ')}`;
  },

  'block-sizes'() {
    const usual = render('--spp 4');
    const sizes = [32, 96, 256];
    for (const threads of sizes) {
      const { file, stats } = render(`--spp 4 --block-size ${threads}`);
      assert.equal(stats.kernels.find(({ name }) => name === 'shade')?.blockThreads, threads);
      assert(file.equals(usual.file), `the image with blocks of ${threads} differs`);
    }
    return `the same bits with blocks of ${sizes.join(', ')}`;
  },

  'block-refusal'() {
    const { kernels } = render('--spp 1 --size 64x64 --kernels precompiled').stats;
    const kernel = kernels.find(({ registers }) => (registers ?? 0) * MOST_THREADS > REGISTERS_PER_BLOCK);
    if (!kernel) return 'every kernel allows every size';
    try {
      render(`--spp 1 --block-size ${kernel.name}=${MOST_THREADS}`);
    } catch (error) {
      const { status, stderr } = error as { status: number; stderr: string };
      assert.equal(status, 1);
      assert.match(stderr, new RegExp(`threads x .*\\b${kernel.registers}\\b`));
      return stderr.trim();
    }
    assert.fail(`${kernel.name} has ${kernel.registers} registers, and yet took ${MOST_THREADS} threads`);
  },

  async checkpoint() {
    const saving = '--checkpoint render.checkpoint --checkpoint-seconds 0.3';
    const saved = await killOnceSaved(`--spp 100000 ${saving}`, join(SCRATCH, 'render.checkpoint'));
    const samples = Math.ceil(saved) + 8;
    const [resumed, whole] = [render(`--spp ${samples} ${saving}`), render(`--spp ${samples}`)];
    assert(resumed.stats.rays < whole.stats.rays, 'it started afresh');
    assert(resumed.file.equals(whole.file), 'the images differ');
    return `the same bits at ${samples} samples, after SIGKILL with ${saved.toFixed(2)} saved`;
  },
};
