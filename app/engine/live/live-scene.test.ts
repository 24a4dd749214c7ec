import { expect, test, vi } from 'vitest';
import { IDENTITY } from '../../document/affine';
import { DEFAULT_LOOK } from '../../document/look';
import { LiveScene } from './live-scene';
import { VIEW } from './testing/model-device';
import { tracerView } from './tracer-view';

const LIGHT = { type: 'point', intensity: 1, radius: 0 };
const scene = { meshes: [], textures: [], materials: [], instances: [], lights: [LIGHT] };
const CONTENT = { id: 1, scene, environmentMap: { id: 'studio' } };

async function shown() {
  const held = {};
  const update = vi.fn((changes) => Object.assign(held, changes));
  const live = new LiveScene({ update });
  await live.show(CONTENT);
  update.mockClear();
  return { live, update, held };
}

test('only the part of the light that has changed is sent, and the checkpoint’s key follows it', async () => {
  const { live, update } = await shown();
  const key = live.keyOf(tracerView(VIEW));
  live.light({ ...DEFAULT_LOOK, viewTransform: 'agx' });
  live.light({ ...DEFAULT_LOOK, fileLights: false });
  expect(update.mock.calls).toEqual([[{ lights: [] }]]);
  expect(live.keyOf(tracerView(VIEW))).not.toBe(key);
});

test('an edit during a load does not outlast its undoing', async () => {
  const { live, held } = await shown();
  const showing = live.show({ ...CONTENT, id: 2 });
  live.light({ ...DEFAULT_LOOK, environmentStrength: 2 });
  await showing;
  live.light(DEFAULT_LOOK);
  expect(held).toMatchObject({ environment: { color: [1, 1, 1] }, lights: [LIGHT] });
});

test('a spin reaches the tracer once, outlasts new content, and is in the checkpoint’s key', async () => {
  const { live, update, held } = await shown();
  const instances = [{ id: 'a', materials: [], transform: IDENTITY }];
  const content = { ...CONTENT, scene: { ...scene, instances } };
  await live.show(content);
  const key = live.keyOf(tracerView(VIEW));
  update.mockClear();
  for (let pass = 0; pass < 2; pass++) live.light(DEFAULT_LOOK, undefined, { x: 0, z: 0, degrees: 3 });
  expect(update).toHaveBeenCalledOnce();
  expect(held.instances[0].motion).toHaveLength(2);
  await live.show({ ...content, id: 2 });
  expect(live.keyOf(tracerView(VIEW))).not.toBe(key);
  live.light(DEFAULT_LOOK);
  expect([held.instances, live.keyOf(tracerView(VIEW))]).toEqual([instances, key]);
});
