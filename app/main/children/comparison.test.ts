import { expect, test, vi } from 'vitest';
import { liveViewOf } from '../state/store';
import { World } from '../testing/world';
import { comparisonToggle } from './comparison';

async function comparing() {
  const world = await World.opened();
  const toggle = comparisonToggle(world.store, world.supervisor);
  const bench = {};
  world.engine.compare.mockReturnValue(new Promise((finish, fail) => Object.assign(bench, { finish, fail })));
  world.engine.cancelCompare.mockImplementation(() => bench.fail(new Error('Aborted.')));
  const done = toggle();
  await vi.waitFor(() => expect(world.engine.compare).toHaveBeenCalled());
  expect(liveViewOf(world.state).pace).toBe('rest');
  return { world, toggle, bench, done };
}

test.each([
  [
    'its result',
    ({ bench }) => bench.finish({ rays: [] }),
    { phase: 'done', result: { rays: [] }, device: 'Some GPU' },
  ],
  ['a refusal', ({ bench }) => bench.fail(new Error('Too slow.')), { phase: 'failed', cause: 'Too slow.' }],
  [
    'a fault',
    ({ world }) => world.engines[0].kill(new Error('It crashed.')),
    { phase: 'failed', cause: 'It crashed.' },
  ],
  ['a second command', ({ toggle }) => toggle(), null],
  ['another scene', ({ world }) => world.open('next.glb'), null],
])('a comparison rests the tracer until %s', async (_, end, outcome) => {
  const running = await comparing();
  await end(running);
  await running.done;
  expect(running.world.state.comparison).toEqual(outcome);
  expect(liveViewOf(running.world.state).pace).toBe('full');
});
