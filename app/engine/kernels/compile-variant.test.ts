// With the real compiler, which needs no GPU.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../../import/testing/tiny-files';
import { loadAddon } from '../load-addon';
import { compilerIn } from './compile-variant';

const FOLDER = 'build/native';
const addon = loadAddon(FOLDER);
const sources = addon.variantSources();
const hasNvcc = sources.version !== '';
// One that has been named must work.
const hasNvrtc =
  hasNvcc && (process.env.TESSERA_NVRTC || spawnSync(`${FOLDER}/tessera-compile`, [sources.version]).status !== 3);
const SHADE = { type: 'ShadeKernel', isFused: false, features: 0, arch: 'sm_90', mostRegisters: 96 };

const compile = (request, signal = new AbortController().signal, given = sources) =>
  compilerIn(FOLDER, given)({ ...SHADE, ...request }, signal);

afterEach(() => vi.unstubAllEnvs());

test.runIf(hasNvrtc)(
  'shading for a textured scene under a sky needs a quarter fewer registers',
  { timeout: 120_000 },
  async () => {
    const features = ['environment map', 'colour maps'].reduce(
      (bits, name) => bits | (1 << sources.featureNames.indexOf(name)),
      0,
    );
    const { registers, stackBytes, image } = await compile({ features });
    expect({ fits: registers <= 96, stackBytes }).toEqual({ fits: true, stackBytes: 0 });
    expect(image.toString('latin1')).toMatch(/^.ELF[^]*tessera_variant/);
  },
);

test.runIf(hasNvrtc)(
  'traversal compiles too, and a cap that is too low shows as a frame',
  { timeout: 120_000 },
  async () => {
    const { stackBytes } = await compile({ type: 'MeshShadowKernel', isFused: true, mostRegisters: 32 });
    expect(stackBytes).toBeGreaterThan(0);
  },
);

test.runIf(hasNvrtc)(
  'traversal of strands alone needs far fewer registers than that of all effects',
  { timeout: 120_000 },
  async () => {
    const features = 2 ** sources.featureNames.indexOf('strands');
    const { stackBytes } = await compile({ type: 'EffectClosestKernel', features, mostRegisters: 80 });
    expect(stackBytes).toBe(0);
  },
);

test.runIf(hasNvrtc)('a failed compile gives its first error, and another version is not used', async () => {
  const files = '\fbroken.cu\nnonsense here;\n';
  await expect(compile({}, undefined, { ...sources, files })).rejects.toThrow(/^The compiler failed: broken.cu.*error/);
  const version = sources.version.replace(/\d+$/, '99');
  await expect(compile({}, undefined, { ...sources, version })).rejects.toThrow(
    `not installed, only ${sources.version}`,
  );
});

test.runIf(hasNvrtc)('it can be cancelled', async () => {
  const cancel = new AbortController();
  const compiled = compile({}, cancel.signal);
  cancel.abort();
  await expect(compiled).rejects.toThrow('aborted');
});

test('it takes the NVRTC beside the addon, unless the user names another', async () => {
  const { folder, write } = scratchFolder();
  write('nvrtc/NOTICES.txt', '');
  write('tessera-compile', '#!/bin/sh\necho "$TESSERA_NVRTC" >&2\nexit 3\n');
  chmodSync(join(folder, 'tessera-compile'), 0o755);
  const searched = () =>
    compilerIn(folder, sources)(SHADE, new AbortController().signal).catch(({ message }) => message);
  vi.stubEnv('TESSERA_NVRTC', undefined);
  expect(await searched()).toBe(join(folder, 'nvrtc'));
  vi.stubEnv('TESSERA_NVRTC', '/elsewhere');
  expect(await searched()).toBe('/elsewhere');
});

test('it says if NVRTC or the program is missing', async () => {
  vi.stubEnv('TESSERA_NVRTC', FOLDER);
  await expect(compile({}, undefined, { ...sources, version: '13.0' })).rejects.toThrow(
    /^NVRTC 13.0 is not installed$/,
  );
  await expect(compilerIn('nowhere', sources)(SHADE, new AbortController().signal)).rejects.toThrow('ENOENT');
});
