// Kernels that are compiled for a scene, or tuned for the card, must not change an image.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { VariantsReport } from '../../app/cli/bench/variants/variants-command';
import type { TracerStats } from '../../app/document/stats';
import { BUNDLED_SHOT, CLI, HERE, run, SCRATCH, SHOT, STILL_LIFE_SHOT, type Check } from './renders';

const shotOf = (name: string, flags: string) => [
  join(HERE, `gallery/${name}.glb`),
  '--camera',
  '0',
  ...flags.split(' '),
];

/** Between them they have, and lack, each kind of lobe and of light. */
const SHOTS: Record<string, string[]> = {
  given: SHOT,
  bundled: [...BUNDLED_SHOT, '--backdrop', 'transparent'],
  'still-life': STILL_LIFE_SHOT,
  metals: shotOf('metals', '--env 1,1,1 --ground'),
  glass: shotOf('glass', '--reference --env 1,1,1'),
  layers: shotOf('layers', '--light disc:at=0,2,0:size=0.5'),
  room: shotOf('room', '--sky 27,155'),
  lamps: shotOf('lamps', '--env 0,0,0 --file-light-radius 0.05'),
  emitters: shotOf('emitters', '--env 0,0,0'),
};

let renders = 0;

/** With `cache` as the folder of its caches. Many can run at once. */
async function renderWith(cache: string, shot: string[], flags: string, settings: NodeJS.ProcessEnv = {}) {
  const [out, stats] = ['exr', 'json'].map((extension) => join(SCRATCH, `variant-${renders++}.${extension}`));
  const [command, ...args] = [...CLI, 'render', ...shot, '--device', 'cuda', '--out', out, '--stats', stats];
  const env = { ...process.env, ...settings, TESSERA_CACHE_DIR: join(SCRATCH, cache) };
  await promisify(execFile)(command, [...args, '--no-denoise', ...flags.split(' ')], { env, cwd: SCRATCH });
  const { fitting } = JSON.parse(readFileSync(stats, 'utf8')) as TracerStats;
  const isSpecialised = fitting?.kernels.some(({ build }) => build === 'specialised') ?? false;
  return { file: readFileSync(out), isSpecialised, problem: fitting?.problem ?? null };
}

export const isWithoutNvrtc = (problem: string | null) => problem?.includes('is not installed') ?? false;

export const VARIANT_CHECKS: Record<string, Check> = {
  async 'variant-bits'() {
    const flags = '--size 960x540 --spp 8';
    const compared = Object.entries(SHOTS).map(async ([name, shot]) => {
      const variant = await renderWith(name, shot, `${flags} --kernels specialised`);
      const plain = await renderWith(name, shot, `${flags} --kernels precompiled`);
      return { name, ...variant, isSame: variant.file.equals(plain.file) };
    });
    const results = await Promise.all(compared);
    if (isWithoutNvrtc(results[0].problem)) return `skipped: ${results[0].problem}`;
    const wrong = results.filter(({ isSame, isSpecialised }) => !isSame || !isSpecialised);
    assert.deepEqual(
      wrong.map(
        ({ name, isSame, problem }) => `${name}: ${isSame ? `not specialised (${problem})` : 'the images differ'}`,
      ),
      [],
    );
    return `the same bits in ${results.length} scenes`;
  },

  // Short launches park rays in kernels whose shapes are on trial.
  async 'variant-cache'() {
    const flags = '--spp 1000 --size 960x540 --launch-ms 6';
    const { file } = await renderWith('cache', SHOT, `${flags} --kernels precompiled`);
    const requireSame = async (what: string, ...[cache, more, settings]: [string, string, NodeJS.ProcessEnv?]) => {
      const rendered = await renderWith(cache, SHOT, `${flags} --kernels ${more}`, settings);
      assert(rendered.file.equals(file), `the image differs with ${what}`);
      return rendered;
    };
    const missing = await requireSame('no NVRTC', 'cache', 'specialised', { TESSERA_NVRTC: SCRATCH });
    assert(isWithoutNvrtc(missing.problem) && !missing.isSpecialised);
    const { problem } = await requireSame('a cold cache', 'cache', 'specialised');
    if (isWithoutNvrtc(problem)) return `the same bits with no NVRTC; the rest is skipped: ${problem}`;
    const warm = await requireSame('a warm cache', 'cache', 'auto', { TESSERA_NVRTC: SCRATCH });
    assert(warm.isSpecialised, 'the cache was not used');
    const folder = join(SCRATCH, 'cache/kernels');
    for (const name of readdirSync(folder)) truncateSync(join(folder, name), 100);
    await requireSame('a damaged cache', 'cache', 'auto');
    return 'the same bits with no NVRTC, and with a cold, a warm and a damaged cache';
  },

  'variant-gains'(results) {
    const json = run([...CLI, 'bench', 'variants', ...SHOT, '--json']);
    writeFileSync(join(results, 'variants.json'), json);
    const { gains, readBack } = JSON.parse(json) as VariantsReport;
    assert(gains.secondsToFit !== null, 'the tuning never ended');
    assert(gains.isSameImage, 'the tuned image differs');
    assert(
      readBack.every(({ isSameFrame }) => isSameFrame),
      'an overlapped frame differs',
    );
    const { precompiled, fitted } = gains.speeds.at(-1)!;
    return `${fitted.toFixed(1)} samples a second against ${precompiled.toFixed(1)}, after ${gains.secondsToFit.toFixed(1)} s`;
  },
};
