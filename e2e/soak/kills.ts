// `npm run soak`: kills the engine again and again, while it loads, builds and renders. It is no part of `npm test`.
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { kill, killEngineAtStage, recover } from '../support/faults';
import { GREEN, writeBall, writeSky } from '../support/files';
import { expect, test } from '../support/fixtures';

const ROUNDS = Number(process.env.TESSERA_SOAK_ROUNDS);
const FEW_SAMPLES = 3;
const MANY_SAMPLES = 32;

// A step is something that a user does, and ends with so many `samples`. `start` sets it going, and gives the samples
// that the checkpoint holds by then. Unless `when` is null it brings a kill, later as that goes from 0 to 1.

const opening = (path, stage, barAt) => ({
  path,
  samples: FEW_SAMPLES,
  async start(tessera, when) {
    const { samples } = await tessera.frame();
    await tessera.type('Sample limit', FEW_SAMPLES);
    if (when !== null) await killEngineAtStage(tessera, stage, barAt(when));
    await tessera.drop(path);
    return samples;
  },
});

const editing = (path) => ({
  path,
  samples: MANY_SAMPLES,
  async start(tessera, when) {
    const after = await tessera.frame();
    await tessera.type('Exposure', -1);
    await tessera.page.mouse.move(150, 200);
    await tessera.page.mouse.wheel(0, 300);
    await tessera.converge({ samples: FEW_SAMPLES, after });
    await tessera.type('Sample limit', MANY_SAMPLES);
    if (when !== null) {
      await tessera.fullFrame(({ samples }) => samples >= (when * MANY_SAMPLES) / 2);
      await kill(tessera, 'tracer');
    }
    return FEW_SAMPLES;
  },
});

/** Waits for a step's finished image, and gives all that a fault could have lost. Every step moves the camera. */
async function outcomeOf(tessera, { path, samples }, before, scratch) {
  await expect(tessera.title).toHaveText(basename(path));
  const { camera, exposureStops } = await tessera.fullFrame(
    (frame) => frame.samples === samples && !isDeepStrictEqual(frame.camera, before.camera),
  );
  await expect(tessera.activity).toHaveText('Done');
  const film = await tessera.filmHash(scratch);
  return { film, camera, exposureStops, bounces: await tessera.field('Bounces').inputValue() };
}

test(`${ROUNDS} kills of the engine lose nothing`, async ({ launch, file }) => {
  const small = await writeBall(file('small.glb'));
  const large = await writeBall(file('large.glb'), { color: GREEN, segments: 500, radius: 2 });
  // The loading card's bar is at 0.1 when the model's turn comes, and trees are built from 0.8 on.
  const steps = Object.entries({
    render: editing(large),
    load: opening(small, 'Reading', (when) => (when < 0.5 ? 0 : 0.1)),
    build: opening(large, 'Building', (when) => 0.8 + 0.15 * when),
  });
  const tessera = await launch({ args: [large, writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])] });
  tessera.page.setDefaultTimeout(45_000);
  await tessera.type('Bounces', 3);
  await tessera.converge({ samples: FEW_SAMPLES });

  const undisturbed = {};
  for (const [name, step] of steps) {
    const before = await tessera.frame();
    await step.start(tessera, null);
    undisturbed[name] = await outcomeOf(tessera, step, before, file('film.exr'));
  }

  for (let round = 0; round < ROUNDS; round++) {
    const [name, step] = steps[round % steps.length];
    const before = await tessera.frame();
    // Steps of the golden ratio spread the kills evenly, and the same in every run.
    const checkpointed = await step.start(tessera, (round * 0.618034) % 1);
    const { samples, wasStopped } = await recover(tessera);
    expect(samples).toBeGreaterThanOrEqual(checkpointed);
    expect(await outcomeOf(tessera, step, before, file('film.exr'))).toEqual(undisturbed[name]);
    console.log(`${round + 1}: ${name}, ${samples} samples kept${wasStopped ? ', started by the button' : ''}`);
  }
  expect(tessera.errors).toEqual([]);
});
