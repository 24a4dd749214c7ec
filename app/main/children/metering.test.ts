import { expect, test, vi } from 'vitest';
import { changeSettings, liveViewOf } from '../state/store';
import { World } from '../testing/world';
import { changeAndMeter } from './metering';

test('switching the file’s lights meters in the new light, and other changes do not', async () => {
  const world = await World.opened();
  world.engine.meter.mockClear().mockReturnValue(-9);
  changeAndMeter(world.store, world.supervisor, { fileLights: true, fileLightMultiplier: 2 });
  changeAndMeter(world.store, world.supervisor, { fileLights: false });
  await vi.waitFor(() => expect(world.state.document.settings.exposureStops).toBe(-9));
  expect(world.engine.meter.mock.calls.map(([view]) => view.look.fileLights)).toEqual([false]);
});

test('the clamp is relative to the metered white, whatever the exposure', async () => {
  const world = await World.opened();
  changeSettings(world.store, { clampWhites: 10, exposureStops: 5 });
  expect(liveViewOf(world.state).look.fireflyClamp).toBe(10 * 2 ** -1.5);
});

test('a new model is metered with its own lights on, and a new HDRI takes the sky’s place', async () => {
  const world = await World.opened();
  changeSettings(world.store, { sky: true, fileLights: false, focusDistance: 2, ground: false });
  await world.open('second.glb');
  expect(world.engine.meter.mock.lastCall[0].look).toMatchObject({ sky: true, fileLights: true });
  expect(world.state.document.settings).toMatchObject({ sky: true, focusDistance: null, ground: false });

  await world.loader.load({ lights: ['second.hdr'] });
  expect(world.engine.meter.mock.lastCall[0].look.sky).toBe(false);
  expect(world.state.document.settings.sky).toBe(false);
});
