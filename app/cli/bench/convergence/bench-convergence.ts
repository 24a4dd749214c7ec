// How soon the picture is clean, with the window's default settings.
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { TracerOptions } from '../../../engine/addon';
import type { Size } from '../../flag-values';
import { STUDIO_LIGHT } from '../../load-environment';
import { printNote } from '../../output';
import type { CameraFlags } from '../../render-camera';
import { BUNDLED_SCENE, sceneAndCamera } from '../options';
import type { BenchSubject } from '../tables';
import type { Bench } from '../timed-film';
import { longRender, showShot } from '../window-shot';
import { withBench } from '../with-bench';
import { adaptiveGain, type AdaptiveRow } from './adaptive-gain';
import { manyEmitters, type EmitterRow } from './many-emitters';
import { saveOrbitSheet } from './orbit-sheet';
import { shownError, type ShownResult } from './shown-error';

export const CONVERGENCE_PARTS = ['shown', 'emitters', 'adaptive', 'orbit'] as const;
type Part = (typeof CONVERGENCE_PARTS)[number];

export interface ConvergenceFlags extends CameraFlags {
  only?: Part;
  device: TracerOptions['device'];
  size?: Size;
  seconds: number;
  env?: string;
  /** The folder for the orbit's sheet. Without it there is no orbit. */
  frames?: string;
}

export interface ConvergenceReport extends BenchSubject {
  shown?: ShownResult;
  emitters?: EmitterRow[];
  adaptive?: AdaptiveRow[];
}

const SIZES = { cuda: { width: 1920, height: 1080 }, cpu: { width: 160, height: 90 } };
/** Lengths of time, in units of `seconds`. */
const TIMES = {
  moments: [0.01, 0.1, 1],
  longRender: 2,
  bundledLongRender: 0.8,
  mostAdaptive: 0.5,
  emitters: 0.05,
  orbitRest: 0.1,
};

const isWanted = (part: Part, { only = part }: ConvergenceFlags): boolean => only === part;

async function benchGiven(bench: Bench, file: string, flags: ConvergenceFlags): Promise<ConvergenceReport> {
  const { device } = bench.tracer;
  const { size = SIZES[device.kind], seconds, env = STUDIO_LIGHT, frames } = flags;
  const shot = await showShot(bench, file, env, flags, size);
  const { triangles } = shot.content.scene.counts;
  const report: ConvergenceReport = {
    device,
    scene: { file: basename(file), triangles, ...size, bounces: shot.view.bounces },
  };
  if (isWanted('orbit', flags) && frames !== undefined) {
    const path = join(frames, 'orbit.png');
    await mkdir(frames, { recursive: true });
    await saveOrbitSheet(bench, shot, path, TIMES.orbitRest * seconds);
    printNote(`Saved ${path}: moving on the left, at rest on the right`);
  }
  if (!isWanted('shown', flags) && !isWanted('adaptive', flags)) return report;
  printNote(`Rendering ${basename(file)} for ${TIMES.longRender * seconds} s, to compare with`);
  const long = await longRender(bench, shot, TIMES.longRender * seconds);
  if (isWanted('adaptive', flags))
    report.adaptive = [await adaptiveGain(bench, shot, long, TIMES.mostAdaptive * seconds)];
  if (isWanted('shown', flags)) {
    printNote("Running the window's loop");
    report.shown = await shownError(
      bench,
      shot,
      long,
      TIMES.moments.map((share) => share * seconds),
    );
  }
  return report;
}

async function bundledAdaptiveGain(bench: Bench, size: Size, seconds: number): Promise<AdaptiveRow> {
  printNote('Sampling the bundled scene adaptively');
  const shot = await showShot(bench, BUNDLED_SCENE, STUDIO_LIGHT, { camera: 0 }, size);
  const long = await longRender(bench, shot, TIMES.bundledLongRender * seconds);
  return adaptiveGain(bench, shot, long, TIMES.mostAdaptive * seconds);
}

export async function benchConvergence(file: string | undefined, flags: ConvergenceFlags): Promise<ConvergenceReport> {
  const { device, seconds } = flags;
  const { scene, camera } = sceneAndCamera(file, flags);
  const report = await withBench(device, (bench) => benchGiven(bench, scene, { ...flags, camera }));
  const size = { width: report.scene.width, height: report.scene.height };
  if (file !== undefined)
    report.adaptive?.push(await withBench(device, (bench) => bundledAdaptiveGain(bench, size, seconds)));
  if (isWanted('emitters', flags)) {
    printNote('Rendering rooms of emitters');
    report.emitters = await withBench(device, (bench) => manyEmitters(bench, size, TIMES.emitters * seconds));
  }
  return report;
}
