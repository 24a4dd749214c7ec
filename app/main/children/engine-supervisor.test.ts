import { describe, expect, test, vi } from 'vitest';
import { NO_EDITS } from '../../document/edits/edits';
import { changeSettings } from '../state/store';
import { World } from '../testing/world';

// Backing off takes no real time here.
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const never = () => new Promise(() => {});

async function crash(world, times = 1) {
  for (let fault = 0; fault < times; fault++) (await world.supervisor.ready()).kill(new Error('It crashed.'));
}

test('an engine that reports a fault is replaced by one with the same content, view and limits', async () => {
  const world = await World.opened();
  changeSettings(world.store, { exposureStops: 3 });
  world.store.setState({ limits: { budgetBytes: 5e8, blockThreads: { shade: 64 } } });
  world.engine.resume.mockReturnValue(1200);
  world.engines[0].tell({ type: 'fault', cause: 'The launch timed out.', isTimeout: true });

  await vi.waitFor(() => expect(world.state.notices).toMatchObject([{ title: 'The tracer was restarted' }]));
  expect(world.state.notices[0].detail).toMatch(/launch timed out.*1,200 samples are kept.*cut to 4 ms/s);
  expect(world.engines[0].ended.aborted).toBe(true);
  expect(world.engines[1].choices).toEqual({ device: 'auto', budgetBytes: 5e8, longestLaunchMs: 4 });
  expect(world.engine.setLimits.mock.lastCall[0]).toEqual({ blockThreads: { shade: 64 } });
  expect(world.engine.show.mock.calls[1][0]).toEqual({ ...world.state.content, edits: NO_EDITS });
  expect(world.engine.resume.mock.lastCall[0]).toMatchObject({ contentId: world.state.content.id, exposureStops: 3 });
});

test('a warning is a notice, and no fault', async () => {
  const world = await World.opened();
  world.engines[0].tell({ type: 'warning', title: 'No room', detail: 'It needs 900 MB.' });
  await vi.waitFor(() => expect(world.state.notices).toMatchObject([{ title: 'No room' }]));
  expect(await world.supervisor.ready()).toBe(world.engines[0]);
});

test('views do not queue up behind a busy engine', async () => {
  let finish;
  const world = new World(({ engine }) => engine.adjust.mockReturnValueOnce(new Promise((done) => (finish = done))));
  await world.supervisor.ready();
  for (const exposureStops of [1, 2, 3]) changeSettings(world.store, { exposureStops });
  finish();
  await vi.waitFor(() => expect(world.engine.adjust.mock.calls.map(([view]) => view.exposureStops)).toEqual([0, 3]));
});

test('an engine that cannot start ends up stopped, with its cause', async () => {
  const world = new World(({ engine }) => engine.describe.mockRejectedValue(new Error('The tracer is not built.')));
  await expect(world.supervisor.ready()).rejects.toThrow('not running');
  expect(world.state.engine).toMatchObject({ phase: 'stopped', cause: 'The tracer is not built.' });
});

test('a successor that has no room stops at once, and block sizes that it refuses are dropped', async () => {
  const world = await World.opened();
  world.store.setState({ limits: { budgetBytes: 5e8, blockThreads: { shade: 1024 } } });
  world.engine.setLimits.mockRejectedValue(new Error('Too many registers.'));
  world.engine.show.mockRejectedValue(Object.assign(new Error('It needs 900 MB.'), { code: 'overBudget' }));
  await crash(world);
  await expect(world.supervisor.ready()).rejects.toThrow('not running');
  expect(world.engines).toHaveLength(2);
  expect(world.state.engine.cause).toBe('It needs 900 MB.');
  expect(world.state.limits).toEqual({ budgetBytes: 5e8, blockThreads: {} });
});

test('the third fault offers the CPU, which says why it is in use, and has faults of its own to spare', async () => {
  const world = await World.opened();
  world.engine.resume.mockReturnValue(7);
  await crash(world, 3);
  expect(world.state.engine).toEqual({ phase: 'stopped', cause: 'It crashed.', canUseCpu: true });

  world.supervisor.useCpu();
  await world.supervisor.ready();
  expect(world.state.engine).toMatchObject({
    isCpuByChoice: true,
    device: { reason: expect.stringContaining('kept failing') },
  });
  expect(world.state.notices).toMatchObject([{ detail: expect.stringContaining('7 samples') }]);
  await crash(world);
  await world.supervisor.ready();
  world.supervisor.tryGpu();
  await world.supervisor.ready();
  expect(world.engines.slice(2).map(({ choices }) => choices.device)).toEqual(['auto', 'cpu', 'cpu', 'auto']);
  expect(world.engines.filter(({ ended }) => !ended.aborted)).toHaveLength(1);
});

test('quitting ends the engine, and one that was about to start', async () => {
  const world = await World.opened();
  await crash(world);
  world.supervisor.quit();
  await new Promise(setImmediate);
  expect(world.engines).toHaveLength(1);
  expect(world.state.engine.phase).toBe('stopped');
});

describe('a load', () => {
  /** Starts to open a model, and crashes the engine in the middle of `call`. */
  async function interrupted(world, call) {
    await world.supervisor.ready();
    const called = new Promise((resolve) => world.engine[call].mockImplementationOnce(() => never(resolve())));
    const done = world.open('next.glb');
    await called;
    await crash(world);
    return { done };
  }

  test.each(['show', 'meter'])('whose engine dies in %s goes on in the next', async (call) => {
    const world = await World.opened();
    await (
      await interrupted(world, call)
    ).done;
    expect(world.files[0]).toBe('next.glb');
    expect(world.engine.show.mock.lastCall[0]).toEqual({ ...world.state.content, edits: NO_EDITS });
    expect(world.state.notices).toMatchObject([{ title: 'The tracer was restarted' }]);
  });

  test.each([
    ['starts it', ({ supervisor }) => supervisor.useCpu(), 'next.glb'],
    ['cancels', ({ loader }) => loader.cancel(), 'first.glb'],
  ])('waits at a stopped engine until the user %s', async (_, act, file) => {
    const world = await World.opened();
    await crash(world, 2);
    const { done } = await interrupted(world, 'show');
    await vi.waitFor(() => expect(world.state.loading.stage).toBe('Waiting for the tracer'));
    expect(world.state.engine.phase).toBe('stopped');
    act(world);
    await done;
    expect(world.files[0]).toBe(file);
  });

  test('that ends every engine is given up, and the old scene stays', async () => {
    const world = await World.opened();
    const { content } = world.state;
    world.engine.show.mockImplementation(({ id }) => {
      world.time += 61_000;
      if (id !== content.id) world.engines.at(-1).kill(new Error('It crashed.'));
    });
    await world.open('poison.glb');
    expect(world.state.notices.map(({ detail }) => detail)).toContain('The tracer failed 3 times. It crashed.');
    expect(await world.supervisor.ready()).toBe(world.engines[3]);
    expect(world.state.content).toBe(content);
  });

  test('of a new model starts a stopped engine without the content that may have stopped it', async () => {
    const world = await World.opened();
    await crash(world, 3);
    world.engine.show.mockClear();
    await world.open('next.glb');
    expect(world.engine.show.mock.calls.map(([content]) => content)).toEqual([
      { ...world.state.content, edits: NO_EDITS },
    ]);
  });

  test('of a light starts a stopped engine, and keeps the camera', async () => {
    const world = await World.opened();
    const { camera } = world.state.document;
    await crash(world, 3);
    await world.loader.load({ lights: ['sky.hdr'] });
    expect(world.files).toEqual(['first.glb', 'sky.hdr']);
    expect(world.state.document.camera).toBe(camera);
  });
});
