// One scene on a tracer of its own, so that its memory and its kernels owe nothing to the last.
import { join } from 'node:path';
import type { Environment } from '../../../document/scene';
import type { DeviceInfo, FittingStats, KernelStats, MemoryStats } from '../../../document/stats';
import { saveImage } from '../../../engine/image-output';
import { LONG_LAUNCH_MS } from '../../../engine/launch-budget';
import { openDeviceFor, prepareKernels } from '../../kernel-choice';
import { ENDLESS, Rig, secondsFor, shareOnHost, type RigSettings } from '../rig';
import type { Shot } from '../scene-parts';
import { LAUNCH_BUDGETS_MS } from '../workloads';
import type { EffectScene } from './effect-scenes';
import { settleResidency, tuneKernels } from './settling';

export interface EffectSpeed {
  launchBudgetMs: number;
  samples: number;
  samplesPerSecond: number;
  megaraysPerSecond: number;
  /** By the device's clock. */
  longestLaunchMs: number;
  longestOverBudget: number;
  /** By the host's clock, so with the moving of data between launches. */
  longestCallMs: number;
  parkedRays: number;
  /** Those that ran. */
  kernels: KernelStats[];
}

export interface EffectMeasurement {
  /** To build the trees and place all on the device. */
  buildSeconds: number;
  /** To compile and tune the kernels. */
  fitSeconds: number;
  /** Null if the kernels are the precompiled ones. */
  fitting: (FittingStats & { isTuned: boolean }) | null;
  speeds: EffectSpeed[];
  memory: MemoryStats;
}

export interface EffectSettings extends RigSettings {
  device: DeviceInfo['kind'];
  environment: Environment;
  /** For a tight scene. With none, the budget falls until most of the textures lie on the host. */
  budgetBytes: number | null;
  /** The longest that tuning may take. Null keeps to the precompiled kernels. */
  tuneSeconds: number | null;
  /** Where to save a picture. */
  pictures?: string;
}

/** The longest wait for the end of a sample, over the length of the measurement. */
const PATIENCE = 3;
const LEAST_PATIENCE_SECONDS = 10;
const TIGHT_HOST_SHARE = 0.75;

/** From a cleared film. It ends on a whole sample if it can, since the parts of an image differ in cost. */
async function measureSpeed(rig: Rig, budgetMs: number): Promise<EffectSpeed> {
  const { seconds } = rig.settings;
  const timed = await rig.run({ budgetMs, sampleLimit: ENDLESS }, seconds);
  const patience = Math.max(PATIENCE * seconds, LEAST_PATIENCE_SECONDS);
  const whole = await rig.run({ budgetMs, sampleLimit: Math.ceil(timed.samplesStarted) }, patience);
  const runs = [timed, whole, ...(whole.settled ? [] : [await rig.run({ budgetMs, sampleLimit: 0 }, patience)])];
  const taken = runs.reduce((sum, run) => sum + run.seconds, 0);
  const { rays, launches, kernels } = rig.tracer.stats();
  return {
    ...{ launchBudgetMs: budgetMs, samples: whole.samplesStarted },
    ...{ samplesPerSecond: whole.samplesStarted / taken, megaraysPerSecond: rays / taken / 1e6 },
    ...{ longestLaunchMs: launches.longestMs, longestOverBudget: launches.longestMs / budgetMs },
    ...{ longestCallMs: Math.max(...runs.map((run) => run.longestCallMs)), parkedRays: launches.parkedRays },
    kernels: kernels.filter((kernel) => kernel.launches > 0),
  };
}

/** Of the film that holds so many samples. */
async function savePicture(rig: Rig, shot: Shot, samples: number, folder: string): Promise<void> {
  const request = { budgetMs: LONG_LAUNCH_MS, sampleLimit: Math.ceil(samples) };
  while (!(await rig.run(request, rig.settings.seconds)).done);
  await saveImage(rig.tracer, rig.viewOf(shot), join(folder, `${shot.name}.png`), 0);
}

export async function measureEffect(
  { name, scene, camera, isTight }: EffectScene,
  settings: EffectSettings,
  folder: string,
  signal: AbortSignal,
): Promise<EffectMeasurement> {
  const { device, environment, tuneSeconds, pictures } = settings;
  const shot: Shot = { name, scene, camera, environment };
  const choice = tuneSeconds === null || device === 'cpu' ? 'precompiled' : 'specialised';
  const budgetBytes = (isTight && settings.budgetBytes) || undefined;
  const tracer = openDeviceFor(choice, { device, budgetBytes });
  try {
    const rig = new Rig(tracer, settings, folder, signal);
    const buildSeconds = await secondsFor(() => rig.show(shot));
    if (isTight && !budgetBytes) rig.lowerBudgetUntil((memory) => shareOnHost(memory, 'textures') > TIGHT_HOST_SHARE);
    let isTuned = false;
    const fitSeconds = await secondsFor(async () => {
      await prepareKernels(tracer, choice);
      isTuned = await tuneKernels(rig, tuneSeconds ?? 0);
    });
    await settleResidency(rig, () => rig.aim(shot));
    const speeds: EffectSpeed[] = [];
    for (const budgetMs of LAUNCH_BUDGETS_MS) {
      rig.aim(shot);
      speeds.push(await measureSpeed(rig, budgetMs));
    }
    const { memory, fitting } = tracer.stats();
    if (pictures !== undefined) await savePicture(rig, shot, speeds.at(-1)!.samples, pictures);
    return { buildSeconds, fitSeconds, fitting: fitting ? { ...fitting, isTuned } : null, speeds, memory };
  } finally {
    tracer.close();
  }
}
