import { fileExtension } from '../document/file-kinds';
import type { Environment, Scene } from '../document/scene';
import type { DeviceInfo, TracerStats } from '../document/stats';
import type { Vec3 } from '../document/vector';
import type { NativeTracer, TracerOptions, View } from '../engine/addon';
import { writeAtomically } from '../engine/atomic-file';
import { meterExposure } from '../engine/exposure';
import { saveImage } from '../engine/image-output';
import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../engine/launch-budget';
import { loadAddon } from '../engine/load-addon';
import { SceneSync } from '../engine/scene-sync';
import type { Size } from './flag-values';
import { INSTALL_DIRECTORY } from './install-directory';
import { loadEnvironment, STUDIO_LIGHT } from './load-environment';
import { loadScene } from './load-scene';
import type { ModelFlags } from './model-options';
import { printNote, printWarning } from './output';
import { checkOutputPaths } from './output-paths';
import { withProgress, type ProgressBar } from './progress-bar';
import { chooseCamera, type CameraFlags } from './render-camera';

export interface RenderFlags extends CameraFlags, ModelFlags {
  out: string;
  size: Size;
  spp: number;
  bounces: number;
  seed: number;
  env?: string | Vec3;
  exposure?: number;
  aov?: 'basecolor';
  reference?: boolean;
  device: TracerOptions['device'];
  vramBudget?: number;
  launchMs?: number;
  stats?: string;
}

interface Shot {
  scene: Scene;
  environment: Environment;
  view: View;
}

const MB = 2 ** 20;

function viewOf(scene: Scene, flags: RenderFlags): View {
  const { size, bounces, seed, reference = false, aov } = flags;
  const camera = chooseCamera(scene, flags, size.width / size.height);
  return { camera, ...size, bounces, seed, reference, output: aov ?? 'beauty', background: 'environment' };
}

function openTracer({ device, vramBudget }: RenderFlags): NativeTracer {
  const budget = vramBudget === undefined ? {} : { budgetBytes: Math.round(vramBudget * MB) };
  return new (loadAddon(INSTALL_DIRECTORY).Tracer)({ device, ...budget });
}

function describeDevice({ kind, name, reason }: DeviceInfo): string {
  return `Device: ${kind.toUpperCase()}, ${name}${reason ? ` (${reason})` : ''}`;
}

function chooseExposure(tracer: NativeTracer, view: View, { exposure, reference, aov, out }: RenderFlags): number {
  if (exposure !== undefined) return exposure;
  if (reference || aov || fileExtension(out) !== 'png') return 0;
  const stops = meterExposure(tracer, view);
  printNote(`Exposure: ${stops > 0 ? '+' : ''}${stops} stops, metered`);
  return stops;
}

function trace(tracer: NativeTracer, view: View, { spp, launchMs }: RenderFlags, bar: ProgressBar): void {
  const budgetMs = launchMs ?? (tracer.device.hasWatchdog ? SHORT_LAUNCH_MS : LONG_LAUNCH_MS);
  tracer.setView(view);
  for (;;) {
    const { done, samples, samplesStarted } = tracer.launch({ budgetMs, sampleLimit: spp });
    if (done) return;
    bar.update(`Rendering, ${samples} of ${spp} samples`, samplesStarted / spp);
  }
}

/** Traces the shot to its last sample, and returns the exposure at which to show it. */
async function fillFilm(tracer: NativeTracer, { scene, environment, view }: Shot, flags: RenderFlags): Promise<number> {
  await withProgress((bar) =>
    new SceneSync(tracer).show(scene, environment, { onProgress: (done) => bar.update('Building trees', done) }),
  );
  const exposure = chooseExposure(tracer, view, flags);
  await withProgress((bar) => trace(tracer, view, flags, bar));
  return exposure;
}

function describeResult(out: string, { width, height }: View, { samples, seconds, rays }: TracerStats): string {
  const speed = seconds > 0 ? `, ${(rays / seconds / 1e6).toFixed(1)} Mrays/s` : '';
  return `Saved ${out}: ${width}x${height}, ${samples} spp in ${seconds.toFixed(2)} s${speed}`;
}

/** Renders one image. What can be refused quickly is, before the long work starts. */
export async function render(file: string, flags: RenderFlags): Promise<void> {
  const { out, stats: statsPath, env } = flags;
  const inputs = [file, ...(flags.add ?? []), ...(typeof env === 'string' ? [env] : [])];
  checkOutputPaths(statsPath === undefined ? [out] : [out, statsPath], inputs);
  const tracer = openTracer(flags);
  try {
    const scene = await loadScene(file, flags);
    scene.warnings.forEach(printWarning);
    const view = viewOf(scene, flags);
    const light = env ?? (flags.reference || flags.aov ? [0, 0, 0] : STUDIO_LIGHT);
    const environment = await loadEnvironment(light, scene, printWarning);
    printNote(describeDevice(tracer.device));

    const exposure = await fillFilm(tracer, { scene, environment, view }, flags).catch((cause: unknown) => {
      throw new Error(`Cannot render ${file}: ${(cause as Error).message}`, { cause });
    });
    await saveImage(tracer, view, out, exposure);
    const stats = tracer.stats();
    if (statsPath !== undefined) await writeAtomically(statsPath, [`${JSON.stringify(stats, null, 2)}\n`]);
    printNote(describeResult(out, view, stats));
  } finally {
    tracer.close();
  }
}
