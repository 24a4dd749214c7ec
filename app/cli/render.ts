import type { Camera } from '../document/camera';
import { fileExtension } from '../document/file-kinds';
import type { Environment, Scene } from '../document/scene';
import type { Vec3 } from '../document/vector';
import type { NativeTracer, TracerOptions, View } from '../engine/addon';
import { writeAtomically } from '../engine/atomic-file';
import { chromeTrace } from '../engine/chrome-trace';
import { meterExposure } from '../engine/exposure';
import { saveImage } from '../engine/image-output';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../engine/launch-budget';
import { SceneSync } from '../engine/scene-sync';
import { messageOf } from '../protocol/rpc';
import { applyBlockSizes, type BlockSize } from './block-sizes';
import type { Size } from './flag-values';
import { loadEnvironment, STUDIO_LIGHT } from './load-environment';
import { loadScene } from './load-scene';
import type { ModelFlags } from './model-options';
import { openDevice } from './open-device';
import { printNote, printWarning } from './output';
import { checkOutputPaths } from './output-paths';
import { withProgress } from './progress-bar';
import { chooseCamera, type CameraFlags } from './render-camera';
import { checkCheckpoint, RenderCheckpoint } from './render-checkpoint';
import { trace, traceWithCheckpoint } from './render-loop';
import { describeDevice, describeHostMemory, describeResult } from './render-notes';

export const AOVS = { basecolor: 'basecolor', 'traversal-cost': 'traversalCost' } as const;

export interface RenderFlags extends CameraFlags, ModelFlags {
  out: string;
  size: Size;
  spp: number;
  bounces: number;
  seed: number;
  env?: string | Vec3;
  exposure?: number;
  aov?: keyof typeof AOVS;
  reference?: boolean;
  device: TracerOptions['device'];
  vramBudget?: number;
  launchMs?: number;
  blockSize?: BlockSize[];
  checkpoint?: string;
  checkpointSeconds: number;
  stats?: string;
  trace?: string;
}

interface Shot {
  scene: Scene;
  environment: Environment;
  view: View;
}

const MB = 2 ** 20;
const ANY_CAMERA: Camera = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 90 };

function viewOf(camera: Camera, { size, bounces, seed, reference = false, aov }: RenderFlags): View {
  const output = aov ? AOVS[aov] : 'beauty';
  return { camera, ...size, bounces, seed, reference, output, background: 'environment' };
}

async function loadShot(file: string, flags: RenderFlags): Promise<Shot> {
  const scene = await loadScene(file, flags);
  scene.warnings.forEach(printWarning);
  const view = viewOf(chooseCamera(scene, flags, flags.size.width / flags.size.height), flags);
  const light = flags.env ?? (flags.reference || flags.aov ? [0, 0, 0] : STUDIO_LIGHT);
  return { scene, view, environment: await loadEnvironment(light, scene, printWarning) };
}

function chooseExposure(tracer: NativeTracer, view: View, { exposure, reference, aov, out }: RenderFlags): number {
  if (exposure !== undefined) return exposure;
  if (reference || aov || fileExtension(out) !== 'png') return 0;
  const stops = meterExposure(tracer, { ...view, roomForPixels: view.width * view.height });
  printNote(`Exposure: ${stops > 0 ? '+' : ''}${stops} stops, metered`);
  return stops;
}

/** Traces the shot to its last sample, and returns the exposure at which to show it. */
async function fillFilm(tracer: NativeTracer, shot: Shot, flags: RenderFlags): Promise<number> {
  const { scene, environment, view } = shot;
  const checkpoint = flags.checkpoint && new RenderCheckpoint(flags.checkpoint, flags.checkpointSeconds, shot);
  await withProgress((bar) =>
    new SceneSync(tracer).show(scene, environment, { onProgress: (done) => bar.update('Building trees', done) }),
  );
  const exposure = chooseExposure(tracer, view, flags);
  tracer.setView(view);
  const before = tracer.stats().memory;
  if (before.hostBytes > 0) printNote(describeHostMemory(before));
  const budgetMs = flags.launchMs ?? (tracer.device.hasWatchdog ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS);
  const request = { budgetMs, sampleLimit: flags.spp };
  await (checkpoint ? traceWithCheckpoint(tracer, request, checkpoint) : trace(tracer, request));
  const after = tracer.stats().memory;
  if (after.hostBytes > 0 && before.hostBytes === 0) printNote(describeHostMemory(after));
  return exposure;
}

async function saveResults(tracer: NativeTracer, view: View, exposure: number, flags: RenderFlags): Promise<void> {
  await saveImage(tracer, view, flags.out, exposure);
  const stats = tracer.stats();
  if (flags.stats !== undefined) await writeAtomically(flags.stats, [`${JSON.stringify(stats, null, 2)}\n`]);
  if (flags.trace !== undefined) {
    await writeAtomically(flags.trace, [JSON.stringify(chromeTrace(stats, tracer.timeline()))]);
  }
  printNote(describeResult(flags.out, view, stats));
}

function checkFiles(file: string, { out, stats, trace, checkpoint, add = [], env, size, spp }: RenderFlags): void {
  const outputs = [out, stats, trace, checkpoint].filter((path) => path !== undefined);
  checkOutputPaths(outputs, [file, ...add, ...(typeof env === 'string' ? [env] : [])]);
  if (checkpoint !== undefined) checkCheckpoint(checkpoint, size, spp);
}

/** The tracer's refusals do not know the file. */
async function naming<T>(file: string, job: () => T | Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (cause) {
    throw new Error(`Cannot render ${file}: ${messageOf(cause)}`, { cause });
  }
}

/** Renders one image. What can be refused quickly is, before the long work starts. */
export async function render(file: string, flags: RenderFlags): Promise<void> {
  const { device, vramBudget, blockSize } = flags;
  checkFiles(file, flags);
  const budget = vramBudget === undefined ? {} : { budgetBytes: Math.round(vramBudget * MB) };
  const tracer = await naming(file, () => openDevice({ device, ...budget }));
  try {
    await naming(file, () => {
      if (blockSize) applyBlockSizes(tracer, blockSize);
      // A film that fits nowhere is refused now, and the scene is placed around one that does.
      tracer.setView(viewOf(ANY_CAMERA, flags));
    });
    const shot = await loadShot(file, flags);
    printNote(describeDevice(tracer.device));
    await saveResults(tracer, shot.view, await naming(file, () => fillFilm(tracer, shot, flags)), flags);
  } finally {
    tracer.close();
  }
}
