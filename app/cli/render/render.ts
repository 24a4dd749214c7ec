import type { Camera } from '../../document/camera';
import { lookDisplay, type Look } from '../../document/look';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../../engine/launch-budget';
import { pathsOf } from '../../project/project';
import { messageOf } from '../../protocol/rpc';
import { savePart } from '../farm/save-part';
import { openDeviceFor } from '../kernel-choice';
import { applyBlockSizes } from '../options/block-sizes';
import type { Range } from '../options/range-options';
import { printNote, printWarning } from '../output';
import { checkOutputPaths } from '../output-paths';
import { describeDevice } from '../render-notes';
import { checkCheckpoint, openRenderCheckpoint } from './checkpoint';
import { earlyShots } from './early-shot';
import type { RenderFlags } from './flags';
import { saveResults, saveWholeImage } from './save';
import { planFrames, withFramePaths } from './sequence';
import { loadShot, plainView, type Shot } from './shot';
import { needsMetering, Stage } from './stage';

const MB = 2 ** 20;
const ANY_CAMERA: Camera = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 90 };

function checkFiles(file: string, flags: RenderFlags): void {
  const { out, stats, trace, checkpoint, add = [], env, project } = flags;
  const outputs = [out, stats, trace, checkpoint].filter((path) => path !== undefined);
  checkOutputPaths(outputs, [
    file,
    ...add,
    ...(typeof env === 'string' ? [env] : []),
    ...(project ? pathsOf(project) : []),
  ]);
  if (checkpoint !== undefined) checkCheckpoint(checkpoint, flags);
}

/** The tracer's refusals do not know the file. */
async function naming<T>(file: string, job: () => T | Promise<T>): Promise<T> {
  try {
    return await job();
  } catch (cause) {
    throw new Error(`Cannot render ${file}: ${messageOf(cause)}`, { cause });
  }
}

async function meter(stage: Stage, shot: Shot): Promise<number> {
  const stops = await stage.meter(shot);
  printNote(`Exposure: ${stops > 0 ? '+' : ''}${stops} stops, metered`);
  return stops;
}

/** Traces and saves one image, or a part of one. `metered` is the exposure, if another frame has set it. */
async function renderShot(
  stage: Stage,
  file: string,
  { shot: wanted, look }: { shot: Shot; look: Look },
  flags: RenderFlags,
  metered?: number,
): Promise<void> {
  const { tracer } = stage;
  const { checkpoint: path, checkpointSeconds, spp, sampleRange } = flags;
  const budgetMs = flags.launchMs ?? (tracer.device.hasWatchdog ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS);
  const { shot, stops } = await naming(file, async () => {
    const early = earlyShots(file, wanted, flags);
    const checkpoint = path ? await openRenderCheckpoint(path, checkpointSeconds, wanted, early) : null;
    const shot = checkpoint?.shot ?? wanted;
    const stops = needsMetering(flags) ? (metered ?? (await meter(stage, shot))) : (flags.exposure ?? 0);
    await stage.fillFilm(shot, { budgetMs, sampleLimit: sampleRange ? sampleRange.last + 1 : spp }, checkpoint);
    return { shot, stops };
  });
  const image = { shot, display: lookDisplay(look, stops), pass: { budgetMs, samples: spp } };
  await saveResults(tracer, flags, () =>
    sampleRange ? savePart(tracer, image, sampleRange, flags) : saveWholeImage(tracer, image, flags),
  );
}

async function renderFrames(stage: Stage, file: string, flags: RenderFlags, frames: Range | 'all'): Promise<void> {
  const { range, flagsAt } = await planFrames(file, flags, frames);
  for (let frame = range.first; frame <= range.last; frame++) checkFiles(file, flagsAt(frame));
  const warned = new Set<string>();
  const warnOnce = (warning: string): void => {
    if (!warned.has(warning)) printWarning(warning);
    warned.add(warning);
  };
  const load = (frame: number) => loadShot(file, flagsAt(frame), warnOnce);
  // Every range is metered on frame 0, so that the sequence does not flicker.
  const opening = needsMetering(flags) ? await load(0) : undefined;
  const metered = opening && (await naming(file, () => meter(stage, opening.shot)));
  for (let frame = range.first; frame <= range.last; frame++)
    await renderShot(stage, file, frame === 0 && opening ? opening : await load(frame), flagsAt(frame), metered);
}

/** Renders an image or a sequence. What can be refused quickly is, before the long work starts. */
export async function render(file: string, flags: RenderFlags): Promise<void> {
  const { device, vramBudget, blockSize, frames } = flags;
  checkFiles(file, frames ? withFramePaths(flags, frames === 'all' ? 0 : frames.first) : flags);
  const budget = vramBudget === undefined ? {} : { budgetBytes: Math.round(vramBudget * MB) };
  const tracer = await naming(file, () => openDeviceFor(flags.kernels, { device, ...budget }));
  try {
    await naming(file, () => {
      if (blockSize) applyBlockSizes(tracer, blockSize);
      // A film that fits nowhere is refused now, and the scene is placed around one that does.
      tracer.setView(plainView(ANY_CAMERA, flags));
    });
    const stage = new Stage(tracer, flags.launchMs, flags.kernels);
    if (frames) {
      printNote(describeDevice(tracer.device));
      return await renderFrames(stage, file, flags, frames);
    }
    const loaded = await loadShot(file, flags);
    printNote(describeDevice(tracer.device));
    await renderShot(stage, file, loaded, flags);
  } finally {
    tracer.close();
  }
}
