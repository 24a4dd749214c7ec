// Over a model of a card, on which shading is quickest in 96 registers and blocks of 64.
import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { KernelFitter } from './kernel-fitter';
import { KernelStore } from './kernel-store';

const KERNELS = [
  { name: 'meshClosest', type: 'MeshClosestKernel', isFused: true, defaultBlockThreads: 128, registers: 71 },
  { name: 'shade', type: 'ShadeKernel', isFused: false, defaultBlockThreads: 128, registers: 122 },
];
const USUAL = { variant: null, blockThreads: 128 };

const compileModel = async ({ isFused, mostRegisters }) => ({
  registers: mostRegisters,
  stackBytes: isFused || mostRegisters < 96 ? 16 : 0,
  image: Buffer.of(mostRegisters),
});

function setUp({ files = new Map(), compiler = compileModel, card = 'A', source = 'source' } = {}) {
  const world = { time: 0, features: 1, rounds: 40, files, shapes: {}, loaded: new Map(), compile: vi.fn(compiler) };
  let loads = 0;
  const msOf = (name, { variant, blockThreads }) => {
    // Under the noise, so it must not win.
    if (name !== 'shade') return blockThreads === 256 ? 0.995 : 1;
    return { 96: 0.8, 128: 0.9, none: 1 }[world.loaded.get(variant) ?? 'none'] * (blockThreads === 64 ? 0.9 : 1);
  };
  const controls = {
    sceneKernels: () => ({
      features: world.features,
      rounds: world.rounds,
      kernels: KERNELS.map((kernel) => {
        const shape = world.shapes[kernel.name] ?? USUAL;
        return { ...kernel, ...shape, ms: msOf(kernel.name, shape) * world.rounds };
      }),
    }),
    loadVariant: vi.fn(({ image }) => (world.loaded.set(++loads, image[0]), loads)),
    unloadVariant: (variant) => world.loaded.delete(variant),
    shapeKernel: (name, shape) => (world.shapes[name] = shape),
  };
  const cache = { read: (key) => files.get(key) ?? null, write: (key, value) => files.set(key, value) };
  const store = new KernelStore(
    cache,
    world.compile,
    { arch: 'sm_90', name: card },
    { version: '13.0', files: source },
  );
  const fitter = new KernelFitter({
    controls,
    store,
    kernels: KERNELS,
    featureNames: ['suns', 'sheen'],
    now: () => world.time,
  });
  const launch = async (count = 1) => {
    for (let done = 0; done < count; done++) {
      fitter.beforeLaunch();
      world.time += 50;
      fitter.afterLaunch();
      await setImmediate();
    }
  };
  const shade = () => ({ registers: world.loaded.get(world.shapes.shade?.variant), ...fitter.stats.kernels[0] });
  return Object.assign(world, { fitter, controls, launch, shade });
}

async function tunedFiles() {
  const { launch, files } = setUp();
  await launch(60);
  return files;
}

test('it compiles under lower caps until there is a frame, and settles on the quickest shape', async () => {
  const { launch, compile, fitter, shade, shapes, loaded } = setUp();
  await launch(3);
  expect(compile).not.toHaveBeenCalled();
  await launch(60);
  expect(compile.mock.calls.map(([{ mostRegisters }]) => mostRegisters)).toEqual([128, 96, 80, 64]);
  expect([...loaded.values()]).toEqual([128, 96]);
  expect(shade()).toMatchObject({ state: 'tuned', build: 'specialised', registers: 96, blockThreads: 64 });
  expect(shade().gain).toBeCloseTo(1 / 0.72 - 1);
  expect(shapes.meshClosest).toEqual(USUAL);
  expect(fitter.stats).toMatchObject({ features: ['suns'], problem: null });
});

test('the next run has that shape from its first launch', async () => {
  const { fitter, compile, shade, launch } = setUp({ files: await tunedFiles() });
  fitter.beforeLaunch();
  expect(shade()).toMatchObject({ state: 'tuned', registers: 96, blockThreads: 64 });
  await launch(10);
  expect(compile).not.toHaveBeenCalled();
});

test('another card measures again, and another source compiles again', async () => {
  const [card, source] = [
    setUp({ files: await tunedFiles(), card: 'B' }),
    setUp({ files: await tunedFiles(), source: 'new' }),
  ];
  for (const { fitter } of [card, source]) fitter.beforeLaunch();
  expect([card.shade().state, source.shade().state]).toEqual(['measuring', 'waiting']);
});

test('with no compiler the block size is still tuned, and a compiler is used once there is one', async () => {
  const { launch, shade, fitter, files } = setUp({ compiler: () => Promise.reject(new Error('No NVRTC')) });
  await launch(30);
  expect(shade()).toMatchObject({ state: 'tuned', build: 'precompiled', blockThreads: 64 });
  expect(fitter.stats.problem).toBe('No NVRTC');
  const later = setUp({ files });
  await later.launch(60);
  expect(later.shade()).toMatchObject({ state: 'tuned', registers: 96 });
});

test('a variant that cannot be loaded leaves the precompiled kernel', async () => {
  const { launch, shade, fitter, controls } = setUp({ files: await tunedFiles() });
  controls.loadVariant.mockImplementation(() => {
    throw new Error('No room');
  });
  await launch(30);
  expect([shade().state, shade().build, fitter.stats.problem]).toEqual(['tuned', 'precompiled', 'No room']);
});

test('new features unload the old variants, and cancel a compile of others', async () => {
  const world = setUp({ files: await tunedFiles(), compiler: () => new Promise(() => undefined) });
  const edit = async (features) => {
    world.features = features;
    world.fitter.workChanged();
    await world.launch(5);
  };
  await edit(1);
  await edit(3);
  expect([world.loaded.size, world.shade().state]).toEqual([0, 'compiling']);
  await edit(1);
  expect(world.compile.mock.calls.map(([{ features }, signal]) => [features, signal.aborted])).toEqual([[3, true]]);
  expect(world.shade().registers).toBe(96);
});

test.each([
  ['launches measure nothing', (world) => (world.rounds = 0)],
  ["the block size is the user's", ({ fitter }) => fitter.workChanged({ shade: 32 })],
])('while %s, the likeliest variant runs and no choice is made', async (_, arrange) => {
  const world = setUp();
  arrange(world);
  await world.launch(60);
  expect(world.shade()).toMatchObject({ state: 'measuring', registers: 96, gain: null });
});
