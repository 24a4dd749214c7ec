import { expect, test, vi } from 'vitest';
import { engineHandlers } from './engine-handlers';
import { tracerError, VIEW as LARGE_VIEW } from './testing/model-device';

const CONTENT = { id: 1, scene: { meshes: [], textures: [], materials: [], instances: [] }, environmentMap: {} };
const VIEW = { ...LARGE_VIEW, width: 8, height: 8, sampleLimit: 1 };
const CONTEXT = { onProgress() {} };

function setUp() {
  const tracer = {
    device: { kind: 'cpu' },
    ...Object.fromEntries(
      ['update', 'setView', 'setLimits', 'readDisplay', 'readFilm', 'stats'].map((name) => [name, vi.fn()]),
    ),
    launch: () => ({ samples: 1, samplesStarted: 1, settled: true, done: true }),
  };
  const Tracer = vi.fn(function () {
    return tracer;
  });
  const handlers = engineHandlers(
    { Tracer },
    { device: 'auto', budgetBytes: 5e8, checkpointFile: '', nativeFolder: '' },
  );
  return { tracer, Tracer, handlers };
}

test('the tracer opens with the budget', () => {
  expect(setUp().Tracer.mock.calls).toMatchObject([[{ device: 'auto', budgetBytes: 5e8 }]]);
});

test.each([
  ['show', CONTENT, 'update'],
  ['setLimits', {}, 'setLimits'],
  ['meter', VIEW, 'setView'],
  ['resume', VIEW, 'setView'],
  ['save', { path: 'a.exr', view: VIEW }, 'readFilm'],
  ['exportStats', { path: 'a.json' }, 'stats'],
])('a sticky error in %s is a fault, and the call is left for main to fail', async (name, request, failing) => {
  const { tracer, handlers } = setUp();
  await handlers.show(CONTENT, CONTEXT);
  tracer[failing].mockThrow(tracerError('timeout', 'The launch timed out.'));
  const answered = vi.fn();
  handlers[name](request, CONTEXT).then(answered, answered);
  expect(await handlers.nextEvent()).toEqual({ type: 'fault', cause: 'The launch timed out.', isTimeout: true });
  await new Promise(setImmediate);
  expect(answered).not.toHaveBeenCalled();
});

test('a refusal only fails its call, and leaves the exposure as it was', async () => {
  const { tracer, handlers } = setUp();
  await handlers.show(CONTENT, CONTEXT);
  for (const name of ['update', 'setLimits', 'setView']) tracer[name].mockThrow(tracerError('overBudget'));
  const told = vi.fn();
  void handlers.nextEvent().then(told);
  await expect(handlers.show(CONTENT, CONTEXT)).rejects.toMatchObject({ code: 'overBudget' });
  await expect(handlers.setLimits({ budgetBytes: 1 })).rejects.toMatchObject({ code: 'overBudget' });
  expect(await handlers.meter({ ...VIEW, exposureStops: 3 })).toBe(3);
  await vi.waitFor(async () => expect(await handlers.ping()).toEqual({ isIdle: true }));
  expect(told).not.toHaveBeenCalled();
});

test('no fault is injected unless the environment allows it', async () => {
  await expect(setUp().handlers.injectFault({ kind: 'hang' })).rejects.toThrow('TESSERA_FAULTS');
});
