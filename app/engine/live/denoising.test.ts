import { expect, test, vi } from 'vitest';
import { mixedScene } from '../../document/testing/tiny-scene';
import { NO_DENOISER } from '../denoiser';
import { QUIET_MS } from './denoising';
import { cameraAt, setUp } from './testing/model-device';

/** A small view with the denoiser on. A job takes `jobMs` of the model's clock, and a sample 10 ms. */
function denoised({ jobMs = 500, ...options } = {}) {
  const jobs = [];
  const denoise = ({ film }, { fast, signal }) =>
    new Promise((resolve, fail) => {
      jobs.push({ fast, signal, startedAt: world.time, finish: () => resolve(film), fail });
    });
  const world = setUp({ width: 40, height: 25, pathsPerMs: 100, sampleLimit: 1e6, denoise, ...options });
  world.restyle({ denoise: true });
  async function wait(ms) {
    for (const until = world.time + ms; world.time < until;) {
      world.run(10);
      for (const job of jobs) if (world.time >= job.startedAt + jobMs) job.finish();
      await new Promise(setImmediate);
    }
  }
  const until = async (isReached) => {
    for (const deadline = world.time + 60_000; !isReached(); await wait(1)) expect(world.time).toBeLessThan(deadline);
  };
  const inGuides = () => until(() => world.launches.at(-1)?.view.output === 'albedoGuide');
  return Object.assign(world, { jobs, wait, until, inGuides });
}

const kindsOf = (frames) => frames.map(({ cleaning }) => cleaning).filter((kind, at, all) => kind !== all[at - 1]);

test('frames are filtered, then denoised at growing sample counts, and never noisy in between', async () => {
  const { wait, frames, jobs, statuses, live } = denoised({ sampleLimit: 1000 });
  await wait(20_000);
  expect(kindsOf(frames)).toEqual(['filtered', 'denoised']);
  expect(jobs[0].startedAt).toSatisfy((ms) => ms >= QUIET_MS && ms < 1000);
  const counts = frames.filter(({ cleaning }) => cleaning === 'denoised').map(({ samples }) => samples);
  expect(counts.length).toBeGreaterThan(3);
  for (let at = 1; at < counts.length - 1; at++) expect(counts[at]).toBeGreaterThanOrEqual(2 * counts[at - 1]);
  expect(counts.at(-1)).toBe(1000);
  expect(jobs.map(({ fast }) => fast)).toEqual([...Array(jobs.length - 1).fill(true), false]);
  expect(statuses.slice(-2).map(({ activity }) => activity)).toEqual(['denoising', 'done']);
  expect(live.step()).toBeNull();
});

test.each([
  ['plain surfaces', undefined, 16],
  ['strands and a volume', mixedScene(), 128],
])('the guides of %s grow with the image, up to their limit', async (_, scene, most) => {
  const { wait, launches } = denoised({ scene, sampleLimit: 200 });
  await wait(10_000);
  const counts = launches.filter(({ view }) => view.output === 'albedoGuide').map(({ sampleLimit }) => sampleLimit);
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts.at(-1)).toBe(most);
});

test('the statistics run on through the guides, and leave them out', async () => {
  const { wait, statuses, launches } = denoised({ sampleLimit: 100 });
  await wait(5000);
  const own = launches.filter(({ view }) => view.output === 'beauty' && view.width === 40);
  expect(statuses.at(-1).stats).toMatchObject({ samples: 100, launches: { count: own.length } });
});

test('a converged image is denoised, says so, and then does nothing', async () => {
  const { wait, frames, statuses, live } = denoised({ convergesAt: 48 });
  await wait(5000);
  expect(frames.at(-1)).toMatchObject({ cleaning: 'denoised', samples: 48 });
  expect(statuses.at(-1).activity).toBe('converged');
  expect(live.step()).toBeNull();
});

test('on the CPU the tracer leaves room for a job, and jobs take under half of the time', async () => {
  const world = denoised({ kind: 'cpu', jobMs: 4000 });
  await world.until(() => world.jobs.length === 1);
  const { busyMs } = world;
  await world.wait(3000);
  expect((world.busyMs - busyMs) / 3000).toSatisfy((share) => share > 0.15 && share < 0.3);
  await world.wait(30_000);
  const starts = world.jobs.map(({ startedAt }) => startedAt);
  expect(starts.length).toBeGreaterThan(2);
  for (let at = 1; at < starts.length; at++) expect(starts[at] - starts[at - 1]).toBeGreaterThanOrEqual(8000);
});

test('on the CPU only small frames are filtered', () => {
  const { restyle, run, frames } = setUp({ kind: 'cpu' });
  restyle({ denoise: true });
  run();
  expect(new Set(frames.map(({ width, cleaning }) => `${width} ${cleaning}`))).toEqual(
    new Set(['300 filtered', '600 filtered', '1200 none']),
  );
});

test('the overhead of a tiny read does not put the filter off for larger ones', () => {
  const { restyle, run, drag, frames } = setUp({ kind: 'cpu', pathsPerMs: 20 });
  restyle({ denoise: true });
  drag(100);
  run();
  expect(frames.filter(({ divisor }) => divisor === 24).length).toBeGreaterThan(0);
  expect(frames.findLast(({ divisor }) => divisor === 3).cleaning).toBe('filtered');
});

test.each([
  ['the camera', (world) => world.adjust({ camera: cameraAt(1) })],
  ['the light', (world) => world.restyle({ environmentRotationDegrees: 10 })],
  ['the content', (world) => (world.live.contentChanged(2), world.adjust({ contentId: 2 }))],
])('an edit of %s ends the job, and its result is never shown', async (_, edit) => {
  const world = denoised();
  await world.until(() => world.jobs.length === 2);
  edit(world);
  expect(world.jobs[1].signal.aborted).toBe(true);
  world.frames.length = 0;
  world.jobs[1].finish();
  await world.wait(QUIET_MS);
  expect(kindsOf(world.frames)).toEqual(['filtered']);
});

test('an edit during the guides is traced at the next step', async () => {
  const { inGuides, adjust, live, launches } = denoised();
  await inGuides();
  adjust({ camera: cameraAt(1) });
  live.step();
  expect(launches.at(-1).view).toMatchObject({ output: 'beauty', camera: cameraAt(1) });
});

test('a change of display shows at the next step, during the guides too, and keeps the samples', async () => {
  const world = denoised({ pathsPerMs: 10 });
  await world.until(() => world.frames.at(-1)?.cleaning === 'denoised');
  await world.inGuides();
  const before = world.frames.at(-1);
  const { samples } = world.statuses.at(-1);
  world.adjust({ exposureStops: 2 });
  world.live.step();
  expect(world.frames.at(-1)).toEqual({ ...before, exposureStops: 2 });
  await world.until(() => world.frames.at(-1).samples > before.samples);
  expect(world.frames.at(-1)).toMatchObject({ generation: before.generation, cleaning: 'denoised' });
  expect(world.frames.at(-1).samples).toBeGreaterThanOrEqual(samples);
});

test('a change of display settles the film first, so that it stays filtered', () => {
  const { restyle, run, adjust, frames } = setUp({ sampleLimit: 100 });
  restyle({ denoise: true });
  run(1500);
  adjust({ exposureStops: 1 });
  run(50);
  expect(frames.at(-1)).toMatchObject({ exposureStops: 1, cleaning: 'filtered', settled: true });
});

test('the switch, the sample counts, the film settings and metering all keep the samples and the result', async () => {
  const world = denoised({ sampleLimit: 8 });
  world.restyle({ backdrop: 'color' });
  await world.wait(2000);
  const before = world.frames.at(-1);
  world.launches.length = 0;
  for (const [change, cleaning] of [
    [() => world.restyle({ denoise: false }), 'none'],
    [() => world.restyle({ denoise: true }), 'denoised'],
    [() => world.adjust({ sampleCounts: true }), 'none'],
    [() => world.adjust({ sampleCounts: false }), 'denoised'],
    [() => world.restyle({ viewTransform: 'agx', whiteKelvin: 3000, backdropColor: [1, 0, 0] }), 'denoised'],
  ]) {
    world.frames.length = 0;
    change();
    await world.wait(500);
    expect(world.frames).toEqual([{ ...before, cleaning }]);
  }
  expect(world.launches).toEqual([]);

  world.frames.length = 0;
  world.live.meter(world.view);
  await world.wait(1000);
  expect(world.frames).toMatchObject([{ samples: 8, cleaning: 'denoised' }]);
  expect(world.jobs).toHaveLength(1);
});

test('a hidden window ends the job or the guides, and goes on when it is back', async () => {
  const world = denoised();
  await world.inGuides();
  world.adjust({ pace: 'rest' });
  expect(world.live.step()).toBeNull();
  expect(world.file.view.output).toBe('beauty');

  world.adjust({ pace: 'full' });
  await world.until(() => world.jobs.length === 1);
  world.adjust({ pace: 'rest' });
  expect(world.live.step()).toBeNull();
  expect(world.jobs[0].signal.aborted).toBe(true);
  world.adjust({ pace: 'full' });
  await world.until(() => world.frames.at(-1).cleaning === 'denoised');
});

test('a denoiser that fails is told of once, the film shows, and the switch tries again', async () => {
  const { until, wait, restyle, jobs, warn, frames, statuses } = denoised({ sampleLimit: 200 });
  await until(() => jobs.length === 1);
  jobs[0].fail(new Error('Out of memory'));
  await wait(3000);
  expect(warn).toHaveBeenCalledOnce();
  expect(frames.at(-1)).toMatchObject({ samples: 200, cleaning: 'none' });
  expect(statuses.at(-1)).toMatchObject({ activity: 'done', denoiserProblem: 'Out of memory' });

  restyle({ denoise: false });
  restyle({ denoise: true });
  await until(() => frames.at(-1).cleaning === 'denoised');
});

test('with no denoiser the frames stay filtered, and the status says why', async () => {
  const { wait, frames, statuses } = denoised({ denoise: null, sampleLimit: 100 });
  await wait(2000);
  expect(kindsOf(frames)).toEqual(['filtered']);
  expect(statuses.at(-1)).toMatchObject({ activity: 'done', denoiserProblem: NO_DENOISER });
});

test('a save gets the image that was asked for, though the camera moves on', async () => {
  const world = denoised();
  await world.wait(200);
  let saved;
  function* read({ pass, denoised }) {
    const outcome = yield* denoised();
    void outcome.then(({ linear }) => (saved = [pass.view.camera, world.live.develop(pass.view, {}, linear).length]));
  }
  world.live.whenSettled({ kind: 'save', read });
  await world.inGuides();
  world.frames.length = 0;
  for (let move = 1; !saved; move++) {
    world.adjust({ camera: cameraAt(move), width: 80 });
    await world.wait(10);
  }
  expect(saved).toEqual([cameraAt(0), 4 * 40 * 25]);
  expect(world.jobs).toMatchObject([{ fast: false, signal: { aborted: false } }]);
  await world.wait(100);
  expect(kindsOf(world.frames)).toEqual(['filtered']);
});

test('an edit stops the tracing of layers, and says so', async () => {
  const world = denoised();
  const refuse = vi.fn();
  function* read() {
    for (;;) yield world.tracer.launch({ budgetMs: 8, sampleLimit: 1e6 });
  }
  world.live.whenSettled({ kind: 'layers', read, refuse });
  await world.wait(500);
  expect(world.statuses.at(-1).activity).toBe('saving');
  world.adjust({ camera: cameraAt(1) });
  await world.wait(100);
  expect(refuse.mock.calls).toMatchObject([[{ message: expect.stringContaining('was changed') }]]);
  expect(world.frames.at(-1).camera).toEqual(cameraAt(1));
});
