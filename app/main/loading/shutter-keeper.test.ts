import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { History } from '../editing/history';
import { changeSettings, hasUnsavedWork, liveViewOf } from '../state/store';
import { sceneOf, World } from '../testing/world';

const BLUR = { motionBlur: true, shutter: 0.5, framesPerSecond: 25 };
const cameraAt = (x) => ({ position: [x, 0, 5], target: [x, 0, 0], up: [0, 1, 0], fovDegrees: 35 });
const rest = () => vi.advanceTimersByTimeAsync(1000);

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Its file's camera moves a metre a second. */
async function filmed() {
  const world = new World(({ importer }) =>
    importer.importModels.mockImplementation(({ sources }) => {
      const [{ time = 0, shutterSeconds }] = sources;
      const keys = shutterSeconds && [cameraAt(time - shutterSeconds / 2), cameraAt(time + shutterSeconds / 2)];
      return { ...sceneOf(sources), cameras: [cameraAt(time)], ...(keys && { shutterSeconds, cameraMotions: [keys] }) };
    }),
  );
  const history = new History(world.store, world.loader);
  await world.loader.openIfEmpty();
  const { importModels } = world.importer;
  importModels.mockClear();
  return {
    ...{ world, history },
    goTo: (time) => world.editor.changeModel(world.state.document.models[0].id, { time }),
    imports: () => importModels.mock.calls.map(([{ sources }]) => [sources[0].time, sources[0].shutterSeconds]),
  };
}

test('the scene follows the shutter, also through undo, and its loads are no steps', async () => {
  const { world, history } = await filmed();
  const seconds = async () => (await rest(), world.state.content.scene.shutterSeconds);
  changeSettings(world.store, BLUR);
  expect(await seconds()).toBe(0.02);
  await history.undo();
  expect([await seconds(), world.state.canUndo, hasUnsavedWork(world.state)]).toEqual([undefined, false, false]);
  await history.redo();
  expect(await seconds()).toBe(0.02);
});

test('a drag of the time slider reads one pose a step, and the motion once it rests', async () => {
  const { world, goTo, imports } = await filmed();
  changeSettings(world.store, BLUR);
  for (const time of [1.1, 1.2, 1.3]) {
    await goTo(time);
    await vi.advanceTimersByTimeAsync(300);
  }
  await rest();
  await rest();
  expect(imports()).toEqual([...[1.1, 1.2, 1.3].map((time) => [time, undefined]), [1.3, 0.02]]);
});

test('motion gives way to another load and comes after it, but not after it is cancelled', async () => {
  const { world, goTo, imports } = await filmed();
  changeSettings(world.store, BLUR);
  await world.hold(rest);
  await goTo(1.5);
  await world.hold(rest);
  world.loader.cancel();
  await rest();
  await rest();
  expect(imports()).toEqual([
    [undefined, 0.02],
    [1.5, undefined],
    [1.5, 0.02],
  ]);
  expect(world.state).toMatchObject({ notices: [], loading: null });
});

test("with blur on, a view through the file's camera goes along with it", async () => {
  const { world, goTo } = await filmed();
  changeSettings(world.store, BLUR);
  await goTo(1.5);
  await rest();
  expect(liveViewOf(world.state)).toMatchObject({
    camera: cameraAt(1.5),
    cameraMotion: [cameraAt(1.49), cameraAt(1.51)],
  });
  changeSettings(world.store, { motionBlur: false });
  expect(liveViewOf(world.state)).not.toHaveProperty('cameraMotion');
  await goTo(2);
  expect(world.state.document.camera).toEqual(cameraAt(1.5));
});

test('a scene with no animation is not read again', async () => {
  const world = new World(({ importer }) =>
    importer.importModels.mockImplementation(({ sources }) => {
      const scene = sceneOf(sources);
      return { ...scene, models: [{ ...scene.models[0], animations: [] }] };
    }),
  );
  await world.loader.openIfEmpty();
  changeSettings(world.store, BLUR);
  await rest();
  expect(world.importer.importModels).toHaveBeenCalledOnce();
});
