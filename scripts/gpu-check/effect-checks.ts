// Strands, motion, subsurface walks, volumes and fog must give the CPU's picture, and the same bits however they are traced.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { compareDevices } from './agreement-checks';
import { writeEffectsShot } from './effect-files';
import { wholeMegabytes } from './limit-checks';
import { render, SCRATCH, type Check, type Rendered } from './renders';
import { sanitize, SANITIZERS } from './tool-checks';
import { isWithoutNvrtc } from './variant-checks';

/** With it the strands and the volume move too. */
const TURNING = '--turntable 60';

let written: Promise<string[]> | undefined;
const effectsShot = (): Promise<string[]> => (written ??= writeEffectsShot(SCRATCH));

export const EFFECT_CHECKS: Record<string, Check> = {
  async 'effect-agreement'(results) {
    const [shot, out] = [await effectsShot(), join(results, 'effects.png')];
    render('--size 960x540 --spp 64 --no-denoise --kernels precompiled', { shot, out });
    // The clamp keeps a few fireflies from deciding the mean.
    return `${compareDevices('--size 960x540 --spp 16 --clamp 20 --kernels precompiled', shot)}. Look at ${out}.`;
  },

  async 'effect-bits'() {
    const shot = await effectsShot();
    const flags = '--size 640x360 --spp 2 --kernels precompiled';
    const plain = render(flags, { shot });
    const requireSame = (other: string): Rendered['stats'] => {
      const { file, stats } = render(`${flags} ${other}`, { shot });
      assert(file.equals(plain.file), `the image differs with ${other}`);
      return stats;
    };
    const { parkedRays } = requireSame('--launch-ms 0.2').launches;
    assert(parkedRays > 0, 'no ray was parked');
    const budget = `--vram-budget ${wholeMegabytes(plain.stats.memory.leastBytes)}`;
    const { memory } = requireSame(budget);
    assert(memory.peakDeviceBytes <= memory.budgetBytes, 'the budget is passed');
    assert(memory.hostBytes > 0, 'nothing moved to the host');
    for (const threads of [32, 256]) requireSame(`--block-size ${threads}`);
    const same = `the same bits with ${parkedRays} rays parked, ${budget}, other blocks`;
    const { problem = null, kernels = [] } = requireSame('--kernels specialised').fitting ?? {};
    if (isWithoutNvrtc(problem)) return `${same}; specialised kernels are skipped: ${problem}`;
    assert(
      kernels.some(({ build }) => build === 'specialised'),
      `${same}, but no kernel was specialised (${problem})`,
    );
    return `${same} and specialised kernels`;
  },

  async 'effect-sanitizer'() {
    const shot = await effectsShot();
    const flags = '--size 96x54 --spp 1 --launch-ms 2 --exposure 0 --no-denoise --kernels precompiled';
    for (const tool of SANITIZERS) sanitize(tool, flags, shot);
    sanitize('memcheck', `${flags} ${TURNING}`, shot);
    return `no errors from ${SANITIZERS.join(', ')}`;
  },
};
