// Runs in the folder that `npm run gpu-check` builds, through the command line and the addon that the app loads.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { KernelBuild } from '../../app/document/stats';
import { hasDenoiser } from '../../app/engine/denoiser';
import { AGREEMENT_CHECKS } from './agreement-checks';
import { BUILD_CHECKS } from './build-checks';
import { CLOUD_CHECKS } from './cloud-checks';
import { EFFECT_CHECKS } from './effect-checks';
import { LIMIT_CHECKS } from './limit-checks';
import { CLI, HERE, render, run, SCRATCH, SHOT, type Check } from './renders';
import { TOOL_CHECKS } from './tool-checks';
import { VARIANT_CHECKS } from './variant-checks';

const CHECKS: Record<string, Check> = {
  'native-tests': () => /test cases:.*/.exec(run([join(HERE, 'tessera-tests'), 'cuda']))?.[0] ?? '',

  'kernel-frames'() {
    const kernels = JSON.parse(run([...CLI, 'kernels', '--json'])) as KernelBuild[];
    const traversal = kernels.filter(({ role }) => role === 'traversal');
    assert(traversal.length > 0 && traversal.every(({ stackBytes, spillBytes }) => stackBytes + spillBytes === 0));
    // A baseline for two levels has a stack for each.
    const stacksOf = ({ role, name }: KernelBuild): number =>
      role === 'baseline' && name.endsWith('TwoLevels') ? 2 : 1;
    assert(kernels.every((kernel) => kernel.stackBytes <= 256 * stacksOf(kernel)));
    return `${traversal.length} builds of traversal kernels have no frame and no spills`;
  },

  render(results) {
    const out = join(results, 'render.png');
    const { stats } = render('--spp 256', { out });
    writeFileSync(join(results, 'render.json'), JSON.stringify(stats, null, 2));
    assert.equal(stats.samples, 256);
    const longest = `longest launch ${stats.launches.longestMs.toFixed(1)} ms`;
    assert.equal(stats.denoised, hasDenoiser(join(HERE, 'cli')), 'the denoiser did not run');
    return `256 samples in ${stats.seconds.toFixed(2)} s on ${stats.device.name}, ${longest}. Look at ${out}.`;
  },

  ...AGREEMENT_CHECKS,
  ...LIMIT_CHECKS,
  ...BUILD_CHECKS,
  ...CLOUD_CHECKS,
  ...EFFECT_CHECKS,
  ...VARIANT_CHECKS,
  ...TOOL_CHECKS,

  benchmark: (results) =>
    `\n${run([...CLI, 'bench', ...SHOT, '--device', 'cuda', '--out', join(results, 'bench.json')])}`,
};

/** Returns the exit code. */
async function runChecks(args: string[]): Promise<number> {
  const all = Object.keys(CHECKS);
  const hasFolder = args.length > 0 && !all.includes(args[0]);
  const results = resolve(hasFolder ? args[0] : join(HERE, 'results'));
  const named = args.slice(hasFolder ? 1 : 0);
  if (args[0]?.startsWith('-') || !named.every((name) => all.includes(name))) {
    console.error(`Usage: run [RESULTS_FOLDER] [CHECK ...]\nThe checks: ${all.join(' ')}`);
    return 2;
  }
  mkdirSync(results, { recursive: true });
  const chosen = named.length > 0 ? named : all;
  let failed = 0;
  for (const name of chosen) {
    try {
      console.log(`ok      ${name}: ${await CHECKS[name](results)}`);
    } catch (error) {
      const { message, stdout } = error as Error & { stdout?: string };
      console.log(`FAILED  ${name}: ${message}\n${stdout ?? ''}`);
      failed += 1;
    }
  }
  console.log(`${chosen.length - failed} passed, ${failed} failed.`);
  return failed === 0 ? 0 : 1;
}

process.exitCode = await runChecks(process.argv.slice(2));
rmSync(SCRATCH, { recursive: true });
