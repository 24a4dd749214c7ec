import { expect, test, vi } from 'vitest';
import { DEFAULT_POINT_STYLE } from '../document/points';
import { SceneSync } from './scene-sync';

const GREY = { map: null, color: [0.5, 0.5, 0.5] };
const file = (id) => ({ id, file: `/cache/${id}` });
const sceneOf = (mesh, roughness = 1) => ({
  meshes: [file('floor'), file(mesh)],
  textures: [file('wood')],
  materials: [{ id: 'Paint', roughness }],
  instances: [
    { id: 'Floor', mesh: 'floor' },
    { id: 'Thing', mesh },
  ],
});

function recordingTracer() {
  return { prepareMeshes: vi.fn(async () => {}), prepareProgress: () => 0.5, cancelPrepare: vi.fn(), update: vi.fn() };
}

test('only what differs is sent, though material and instance ids repeat', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  await sync.show(sceneOf('cup'), GREY);
  await sync.show(sceneOf('jug', 0.2), { ...GREY });
  expect(tracer.prepareMeshes).toHaveBeenLastCalledWith([file('jug')], undefined);
  expect(tracer.update).toHaveBeenLastCalledWith({
    meshes: ['jug'],
    textures: [],
    materials: [{ id: 'Paint', roughness: 0.2 }],
    instances: [{ id: 'Thing', mesh: 'jug' }],
    remove: { meshes: ['cup'], textures: [], materials: [], instances: [] },
  });
});

test('relighting builds nothing', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  const environment = { map: file('sky'), color: [1, 1, 1] };
  await sync.show(sceneOf('cup'), GREY);
  await sync.show(sceneOf('cup'), environment);
  expect(tracer.prepareMeshes).toHaveBeenCalledOnce();
  expect(tracer.update.mock.lastCall[0]).toMatchObject({ environment, meshes: [], instances: [] });
});

test('after a failed update, the next is measured against what the tracer still holds', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  await sync.show(sceneOf('cup'), GREY);
  tracer.update.mockImplementationOnce(() => {
    throw new Error('over budget');
  });
  await expect(sync.show(sceneOf('jug'), GREY)).rejects.toThrow('over budget');
  await sync.show(null, GREY);
  expect(tracer.update.mock.lastCall[0].remove.meshes).toEqual(['floor', 'cup']);
});

test('aborting cancels the build and changes nothing, and the call behind it goes ahead', async () => {
  const tracer = recordingTracer();
  tracer.prepareMeshes.mockImplementationOnce(
    () => new Promise((_, reject) => tracer.cancelPrepare.mockImplementation(() => reject(new Error('cancelled')))),
  );
  const sync = new SceneSync(tracer);
  const controller = new AbortController();
  const aborted = sync.show(sceneOf('cup'), GREY, { signal: controller.signal, onProgress: () => controller.abort() });
  const next = sync.show(sceneOf('jug'), GREY);
  await expect(aborted).rejects.toMatchObject({ name: 'AbortError' });
  await next;
  expect(tracer.update.mock.calls.map(([changes]) => changes.meshes)).toEqual([['floor', 'jug']]);
});

test('lights are sent when they change, and when the last one goes', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  const lit = (intensity) => ({ ...sceneOf('cup'), lights: [{ id: 'Lamp', intensity }] });
  for (const scene of [sceneOf('cup'), lit(1), lit(1), lit(2), null]) await sync.show(scene, GREY);
  const sent = tracer.update.mock.calls.map(([{ lights }]) => lights);
  expect(sent).toEqual([undefined, lit(1).lights, undefined, lit(2).lights, []]);
});

test('an instance is sent when its transform or its materials change, in any order', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  const placed = (id, x = 0, material = 'Paint') => ({ id, mesh: 'cup', transform: [1, x], materials: [material] });
  for (const instances of [
    [placed('a'), placed('b')],
    [placed('a'), placed('b', 1)],
    [placed('a', 0, 'Oil'), placed('b', 1)],
    [placed('b', 2), placed('a', 0, 'Oil')],
  ])
    await sync.show({ ...sceneOf('cup'), instances }, GREY);
  const sent = tracer.update.mock.calls.map(([{ instances }]) => instances.map(({ id }) => id).join());
  expect(sent).toEqual(['a,b', 'b', 'a', 'b']);
});

test('a point style is sent alone, only when it differs, and builds nothing', async () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  const scan = sceneOf('scan');
  const large = { ...DEFAULT_POINT_STYLE, size: 2 };
  await sync.show({ ...scan, pointStyle: { ...DEFAULT_POINT_STYLE } }, GREY);
  expect(tracer.update.mock.lastCall[0]).not.toHaveProperty('pointStyle');
  tracer.update.mockClear();
  for (const pointStyle of [large, { ...large }, undefined]) sync.change({ ...scan, pointStyle }, GREY);
  expect(tracer.update.mock.calls).toEqual([[{ pointStyle: large }], [{ pointStyle: DEFAULT_POINT_STYLE }]]);
  expect(tracer.prepareMeshes).toHaveBeenCalledOnce();
});

test('an instance is sent again when only its motion starts, changes or ends', () => {
  const tracer = recordingTracer();
  const sync = new SceneSync(tracer);
  const sentWith = (motion) => {
    const instances = [{ id: 'Thing', mesh: 'cup', materials: [], transform: [0], motion }];
    tracer.update.mockClear();
    sync.change({ ...sceneOf('cup'), instances }, GREY);
    return tracer.update.mock.lastCall?.[0].instances.length ?? 0;
  };
  const motions = [undefined, [[-1], [1]], [[-1], [1]], [[-1], [2]], undefined];
  expect(motions.map(sentWith)).toEqual([1, 1, 0, 1, 1]);
});
