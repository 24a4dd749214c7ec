// What a tracer goes through before it is as quick as it will get.
import { LONG_LAUNCH_MS } from '../../../engine/launch-budget';
import { ENDLESS, type Rig } from '../rig';

const REQUEST = { budgetMs: LONG_LAUNCH_MS, sampleLimit: ENDLESS };
const TUNING_STEP_SECONDS = 0.2;
const MOST_SETTLING_STEPS = 8;
/** A step that gains less than this over the one before ends the settling. */
const LEAST_GAIN = 1.03;

/** Renders until every kernel is tuned. After `seconds` the rest keep their likeliest shapes, and it returns false. */
export async function tuneKernels(rig: Rig, seconds: number): Promise<boolean> {
  const untuned = () => rig.tracer.stats().fitting?.kernels.filter(({ state }) => state !== 'tuned') ?? [];
  for (let spent = 0; spent < seconds && untuned().length > 0;)
    spent += (await rig.run(REQUEST, TUNING_STEP_SECONDS)).seconds;
  const rest = untuned();
  if (rest.length === 0) return true;
  // A kernel with a size of the user's is no longer on trial.
  rig.tracer.setLimits({ blockThreads: Object.fromEntries(rest.map((fit) => [fit.name, fit.blockThreads])) });
  return false;
}

/** Warms the device up. While data lies on the host, it goes on until bringing in what is read most gains no more. */
export async function settleResidency(rig: Rig, clearFilm: () => void): Promise<void> {
  for (let step = 0, before = 0; step < MOST_SETTLING_STEPS; step++) {
    clearFilm();
    const { samplesStarted, seconds } = await rig.run(REQUEST, rig.settings.seconds / 2);
    if (rig.memory.hostBytes === 0 || samplesStarted / seconds < LEAST_GAIN * before) return;
    before = samplesStarted / seconds;
  }
}
