import type { Camera } from '../../document/camera';
import { fileExtension } from '../../document/file-kinds';
import { lookDisplay, type Look } from '../../document/look';
import type { LaunchRequest, NativeTracer, View } from '../../engine/addon';
import { meterExposure } from '../../engine/exposure';
import { isLightOutput } from '../../engine/film-passes';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../../engine/launch-budget';
import { SceneSync } from '../../engine/scene-sync';
import { pathsOf } from '../../project/project';
import { messageOf } from '../../protocol/rpc';
import { applyBlockSizes } from '../options/block-sizes';
import { earlyShots } from './early-shot';
import { openDeviceFor, prepareKernels } from '../kernel-choice';
import { printNote } from '../output';
import { checkOutputPaths } from '../output-paths';
import { withProgress } from '../progress-bar';
import { checkCheckpoint, openRenderCheckpoint, type RenderCheckpoint } from './checkpoint';
import type { RenderFlags } from './flags';
import { trace, traceWithCheckpoint } from './loop';
import { describeDevice, describeHostMemory } from '../render-notes';
import { saveResults } from './save';
import { loadShot, plainView, type Shot } from './shot';

const MB = 2 ** 20;
const ANY_CAMERA: Camera = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 90 };

function chooseExposure(tracer: NativeTracer, view: View, { exposure, reference, out }: RenderFlags): number {
  if (exposure !== undefined) return exposure;
  if (reference || !isLightOutput(view.output) || fileExtension(out) === 'exr') return 0;
  const stops = meterExposure(tracer, { ...view, roomForPixels: view.width * view.height });
  printNote(`Exposure: ${stops > 0 ? '+' : ''}${stops} stops, metered`);
  return stops;
}

async function fillFilm(tracer: NativeTracer, request: LaunchRequest, checkpoint: RenderCheckpoint | null) {
  const before = tracer.stats().memory;
  if (before.hostBytes > 0) printNote(describeHostMemory(before));
  await (checkpoint ? traceWithCheckpoint(tracer, request, checkpoint) : trace(tracer, request));
  const after = tracer.stats().memory;
  if (after.hostBytes > 0 && before.hostBytes === 0) printNote(describeHostMemory(after));
}

/** Traces the shot to its last sample, and returns the job that saves it. */
async function traceShot(tracer: NativeTracer, file: string, wanted: Shot, look: Look, flags: RenderFlags) {
  const { checkpoint: path, checkpointSeconds, spp } = flags;
  const early = earlyShots(file, wanted, flags);
  const checkpoint = path ? await openRenderCheckpoint(path, checkpointSeconds, wanted, early) : null;
  const shot = checkpoint?.shot ?? wanted;
  const { scene, environment, view } = shot;
  await withProgress((bar) =>
    new SceneSync(tracer).show(scene, environment, {
      launchMs: flags.launchMs,
      onProgress: (done) => bar.update('Building trees', done),
    }),
  );
  const display = lookDisplay(look, chooseExposure(tracer, view, flags));
  const budgetMs = flags.launchMs ?? (tracer.device.hasWatchdog ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS);
  tracer.setView(view);
  await prepareKernels(tracer, flags.kernels);
  await fillFilm(tracer, { budgetMs, sampleLimit: spp }, checkpoint);
  return () => saveResults(tracer, shot, display, { budgetMs, samples: spp }, flags);
}

function checkFiles(file: string, flags: RenderFlags): void {
  const { out, stats, trace, checkpoint, add = [], env, size, spp, project } = flags;
  const outputs = [out, stats, trace, checkpoint].filter((path) => path !== undefined);
  checkOutputPaths(outputs, [
    file,
    ...add,
    ...(typeof env === 'string' ? [env] : []),
    ...(project ? pathsOf(project) : []),
  ]);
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
  const tracer = await naming(file, () => openDeviceFor(flags.kernels, { device, ...budget }));
  try {
    await naming(file, () => {
      if (blockSize) applyBlockSizes(tracer, blockSize);
      // A film that fits nowhere is refused now, and the scene is placed around one that does.
      tracer.setView(plainView(ANY_CAMERA, flags));
    });
    const { shot, look } = await loadShot(file, flags);
    printNote(describeDevice(tracer.device));
    const save = await naming(file, () => traceShot(tracer, file, shot, look, flags));
    await save();
  } finally {
    tracer.close();
  }
}
