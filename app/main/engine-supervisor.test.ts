import { expect, test, vi } from 'vitest';
import { EngineSupervisor } from './engine-supervisor';
import { changeSettings, createMainStore } from './store';

function setUp(overrides = {}) {
  const store = createMainStore({ modelPath: 'a.glb', environmentPath: 'a.hdr' });
  const engines = [];
  const supervisor = new EngineSupervisor(store, () => {
    const engine = { calls: [], kill: vi.fn() };
    engine.exited = new Promise((resolve) => (engine.exit = resolve));
    const handlers = { untilFault: () => new Promise((resolve) => (engine.fault = resolve)), ...overrides };
    engine.call = async (name, request) => {
      engine.calls.push([name, request]);
      return handlers[name]?.();
    };
    engines.push(engine);
    return engine;
  });
  return { store, engines, supervisor };
}

test('an engine that reports a fault is replaced, and its successor gets the content and the view', async () => {
  const { store, engines, supervisor } = setUp();
  const first = await supervisor.ready();
  store.setState({ content: { id: 5 } });
  changeSettings(store, { exposureStops: 3 });
  first.fault('An illegal memory access.');

  await vi.waitFor(() => expect(engines[1]?.calls).toHaveLength(4));
  expect(first.kill).toHaveBeenCalled();
  expect(engines[1].calls.slice(1, 3)).toMatchObject([
    ['show', { id: 5 }],
    ['adjust', { contentId: 5, exposureStops: 3 }],
  ]);
  expect(store.getState().notices[0].detail).toContain('An illegal memory access.');
});

test('views do not queue up behind a busy engine', async () => {
  let finish;
  const { store, supervisor } = setUp({ adjust: () => new Promise((resolve) => (finish = resolve)) });
  const engine = await supervisor.ready();
  for (const exposureStops of [1, 2, 3]) changeSettings(store, { exposureStops });
  finish();
  const sent = () => engine.calls.filter(([name]) => name === 'adjust').map(([, view]) => view.exposureStops);
  await vi.waitFor(() => expect(sent()).toEqual([0, 3]));
});

test('an engine that cannot start ends up stopped, with its cause', async () => {
  const { store, supervisor } = setUp({ describe: () => Promise.reject(new Error('The tracer is not built.')) });
  await expect(supervisor.ready()).rejects.toThrow('not running');
  expect(store.getState().engine).toEqual({ phase: 'stopped', cause: 'The tracer is not built.' });
});

test('content that stops every engine does not bar other content', async () => {
  const { store, supervisor } = setUp({ show: () => Promise.reject(new Error('A cache file is missing.')) });
  store.setState({ content: { id: 5 } });
  await expect(supervisor.ready()).rejects.toThrow('not running');
  await supervisor.readyForNewContent();
  expect(store.getState()).toMatchObject({ content: null, engine: { phase: 'running' } });
});

test('an exit while quitting starts nothing', async () => {
  const { store, engines, supervisor } = setUp();
  const engine = await supervisor.ready();
  supervisor.quit();
  engine.exit('Ended.');
  await vi.waitFor(() => expect(store.getState().engine.phase).toBe('stopped'));
  expect(engines).toHaveLength(1);
});
