import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recallBudget } from '../projects/remembered-budget';
import { temporaryFolder, World } from '../testing/world';
import { limitsChanger } from './limits';

const REFUSAL = Object.assign(new Error('It needs 900 MB.'), { code: 'overBudget' });

async function setUp() {
  const folder = join(temporaryFolder(), 'Tessera');
  const file = join(folder, 'settings.json');
  const world = await World.opened();
  const nextRun = (prepare) => new World((next) => [recallBudget(next.store, file), prepare?.(next)]);
  return { world, folder, file, nextRun, changeLimits: limitsChanger(world.store, world.supervisor, file) };
}

test('a refusal is a notice until the next change, and changes nothing', async () => {
  const { world, changeLimits } = await setUp();
  await changeLimits({ budgetBytes: 5e8 });
  world.engine.setLimits.mockRejectedValueOnce(REFUSAL);
  await changeLimits({ budgetBytes: 1 });
  expect(world.state.notices).toMatchObject([{ title: 'The budget was not changed', detail: REFUSAL.message }]);
  await changeLimits({ blockThreads: { shade: 64 } });
  expect(world.state).toMatchObject({ limits: { budgetBytes: 5e8, blockThreads: { shade: 64 } }, notices: [] });
  expect(world.engines).toHaveLength(1);
});

test('a change that meets a fault is made in the next engine', async () => {
  const { world, changeLimits } = await setUp();
  world.engine.setLimits.mockImplementationOnce(() => world.engines[0].kill(new Error('It crashed.')));
  await changeLimits({ budgetBytes: 5e8 });
  expect(world.engine.setLimits).toHaveBeenCalledTimes(2);
  expect(world.state.limits.budgetBytes).toBe(5e8);
});

test('the next run opens with the budget, unless its file is damaged or newer', async () => {
  const { folder, file, nextRun, changeLimits } = await setUp();
  await changeLimits({ budgetBytes: 5e8 });
  expect(readdirSync(folder)).toEqual(['settings.json']);
  expect(nextRun().engines[0].choices.budgetBytes).toBe(5e8);
  for (const text of ['{"version":1,"budgetB', '{"version":2,"budgetBytes":5}', '{"version":1,"budgetBytes":-5}']) {
    writeFileSync(file, text);
    expect(nextRun().engines[0].choices.budgetBytes).toBeNull();
  }
});

test('opens the settings of version 1, and leaves them as they are', async () => {
  // As the first release that had them wrote them. Never change it: users have files like it.
  const text = '{"version":1,"budgetBytes":805306368}';
  const { folder, file, nextRun } = await setUp();
  mkdirSync(folder);
  writeFileSync(file, text);
  const world = nextRun();
  await world.loader.openIfEmpty();
  expect(world.state).toMatchObject({ limits: { budgetBytes: 768 * 2 ** 20 }, notices: [] });
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test.each(['describe', 'show'])('a remembered budget that is refused in %s gives way to the default', async (call) => {
  const { nextRun, changeLimits } = await setUp();
  await changeLimits({ budgetBytes: 5e8 });
  const world = nextRun(({ engine }) => engine[call].mockRejectedValueOnce(REFUSAL));
  await world.loader.openIfEmpty();
  expect(world.state.content).not.toBeNull();
  expect(world.state).toMatchObject({ limits: { budgetBytes: null }, notices: [{ detail: REFUSAL.message }] });
  expect((world.engine.setLimits.mock.lastCall?.[0] ?? world.engines.at(-1).choices).budgetBytes).toBeNull();
});

test('a remembered budget holds once a scene is open', async () => {
  const { nextRun, changeLimits } = await setUp();
  await changeLimits({ budgetBytes: 5e8 });
  const world = nextRun();
  await world.loader.openIfEmpty();
  world.engine.show.mockRejectedValueOnce(REFUSAL);
  await world.open('huge.glb');
  expect(world.state).toMatchObject({ limits: { budgetBytes: 5e8 }, notices: [{ title: 'Cannot open huge.glb' }] });
});
