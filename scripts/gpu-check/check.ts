// Runs in the folder that `npm run gpu-check` builds, through the command line and the addon that the app loads.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { KernelBuild, TracerStats } from '../../app/document/stats';
import { decodeExr } from '../../app/import/environment/decode-exr';
import { agrees, compareImages } from './image-agreement';

const HERE = import.meta.dirname;
const RESULTS = resolve(process.argv[2] ?? join(HERE, 'results'));
const SCRATCH = mkdtempSync(join(tmpdir(), 'tessera-check-'));
const CLI = [process.execPath, join(HERE, 'cli/tessera.mjs')];
const TESTS = [join(HERE, 'tessera-tests'), 'cuda'];

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8')) as T;
const inputs = readJson<{ scene: string; environment: string }>(join(HERE, 'inputs.json'));
const SHOT = [join(HERE, 'inputs', inputs.scene), '--camera', '0', '--env', join(HERE, 'inputs', inputs.environment)];
const BUNDLED_SHOT = [join(HERE, 'cli/showcase.glb'), '--camera', '0'];

function run([command, ...args]: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });
}

function render(flags: string, out = join(SCRATCH, 'image.exr')): { file: Buffer; stats: TracerStats } {
  const stats = join(SCRATCH, 'stats.json');
  run([...CLI, 'render', ...SHOT, '--size', '1920x1080', ...flags.split(' '), '--out', out, '--stats', stats]);
  return { file: readFileSync(out), stats: readJson(stats) };
}

/** Each returns what it measured, or throws. */
const CHECKS: Record<string, () => string> = {
  'native tests on the GPU': () => /test cases:.*/.exec(run(TESTS))?.[0] ?? '',

  'kernel frames'() {
    const kernels = JSON.parse(run([...CLI, 'kernels', '--json'])) as KernelBuild[];
    const traversal = kernels.filter(({ role }) => role === 'traversal');
    assert(traversal.length > 0 && traversal.every(({ stackBytes, spillBytes }) => stackBytes + spillBytes === 0));
    assert(kernels.every(({ stackBytes }) => stackBytes <= 256));
    return `${traversal.length} builds of traversal kernels have no frame and no spills`;
  },

  '1920x1080 at 256 samples'() {
    const { stats } = render('--device cuda --spp 256', join(RESULTS, 'render.png'));
    writeFileSync(join(RESULTS, 'render.json'), JSON.stringify(stats, null, 2));
    assert.equal(stats.samples, 256);
    return `${stats.seconds.toFixed(2)} s on ${stats.device.name}, longest launch ${stats.launches.longestMs.toFixed(1)} ms`;
  },

  'agreement with the CPU'() {
    const pixels = (flags: string): Float32Array => decodeExr(render(`--spp 16 ${flags}`).file).texels;
    const [cpu, gpu, twin] = ['--device cpu --seed 1', '--device cuda --seed 2', '--device cuda --seed 3'].map(pixels);
    const agreement = compareImages(cpu, gpu, twin);
    assert(agrees(agreement), JSON.stringify(agreement));
    return `mean ${agreement.meanRatio.toFixed(4)} of the GPU's, difference ${agreement.noiseRatio.toFixed(4)} of the noise`;
  },

  'the same bits with short launches'() {
    const [long, short] = [50, 0.2].map((ms) => render(`--device cuda --spp 4 --launch-ms ${ms}`));
    assert(short.stats.launches.parkedRays > 0, 'no ray was parked');
    assert(long.file.equals(short.file), 'the images differ');
    return `${short.stats.launches.parkedRays} rays parked in ${short.stats.launches.count} launches`;
  },

  'compute-sanitizer'() {
    const tools = ['memcheck', 'initcheck', 'synccheck'];
    const small = ['--device', 'cuda', '--size', '160x90', '--spp', '2', '--launch-ms', '2'];
    for (const tool of tools) {
      for (const shot of [SHOT, BUNDLED_SHOT]) {
        const command = [...CLI, 'render', ...shot, ...small, '--out', join(SCRATCH, 'small.png')];
        assert.match(
          run(['compute-sanitizer', '--tool', tool, '--error-exitcode', '1', ...command]),
          /SUMMARY: 0 errors/,
        );
      }
    }
    return `no errors from ${tools.join(', ')}`;
  },

  benchmark: () => `\n${run([...CLI, 'bench', ...SHOT, '--device', 'cuda', '--out', join(RESULTS, 'bench.json')])}`,
};

mkdirSync(RESULTS, { recursive: true });
let failed = 0;
for (const [name, check] of Object.entries(CHECKS)) {
  try {
    console.log(`ok      ${name}: ${check()}`);
  } catch (error) {
    const { message, stdout } = error as Error & { stdout?: string };
    console.log(`FAILED  ${name}: ${message}\n${stdout ?? ''}`);
    failed += 1;
  }
}
rmSync(SCRATCH, { recursive: true });
console.log(`${Object.keys(CHECKS).length - failed} passed, ${failed} failed. Look at ${join(RESULTS, 'render.png')}.`);
process.exitCode = failed === 0 ? 0 : 1;
