import { basename } from 'node:path';
import { transformPoint } from '../../../document/affine';
import type { Scene } from '../../../document/scene';
import { fileToScene } from '../../../document/scene-space';
import type { Vec3 } from '../../../document/vector';
import type { TracerOptions, View } from '../../../engine/addon';
import { compareTraversal, type SquareLight } from '../../../engine/compare-traversal';
import { SceneSync } from '../../../engine/scene-sync';
import type { Size } from '../../flag-values';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { loadEnvironment, STUDIO_LIGHT } from '../../load-environment';
import { loadScene } from '../../load-scene';
import { openDevice } from '../../open-device';
import { printWarning } from '../../output';
import { withProgress } from '../../progress-bar';
import { chooseCamera, type CameraFlags } from '../../render-camera';
import { kernelFiguresOf } from '../kernel-figures';
import { benchEmptyScene, benchRender } from '../render-speed';
import { plainView } from '../scene-parts';
import { LAUNCH_BUDGETS_MS, WORKLOADS } from '../workloads';
import type { BenchReport } from './basics-tables';

export const BENCH_PARTS = ['memory', 'render', 'traversal'] as const;

export interface BenchFlags extends CameraFlags {
  only?: (typeof BENCH_PARTS)[number];
  size?: Size;
  bounces: number;
  seconds: number;
  env?: string | Vec3;
  light?: Vec3;
  lightSize?: number;
  device: TracerOptions['device'];
}

/** What the flags say of the square that shadow rays aim at. */
export function lightFrom(scene: Scene, flags: Pick<BenchFlags, 'light' | 'lightSize'>): Partial<SquareLight> {
  return { centre: flags.light && transformPoint(fileToScene(scene), flags.light), side: flags.lightSize };
}

async function benchScene(scene: Scene, flags: BenchFlags): Promise<BenchReport> {
  const wanted = (part: BenchFlags['only']): boolean => (flags.only ?? part) === part;
  const tracer = openDevice({ device: flags.device });
  const { device } = tracer;
  const { size = WORKLOADS[device.kind].size, bounces } = flags;
  const report: BenchReport = {
    device,
    scene: { file: basename(scene.source), triangles: scene.counts.triangles, ...size, bounces },
  };

  return withProgress(async (bar) => {
    let view: View;
    try {
      const camera = chooseCamera(scene, flags, size.width / size.height);
      view = plainView(camera, size, bounces);
      if (wanted('memory')) report.emptyScene = benchEmptyScene(tracer, view);
      if (wanted('render')) {
        bar.update('Rendering', 0);
        const environment = await loadEnvironment(flags.env ?? STUDIO_LIGHT, scene);
        await new SceneSync(tracer).show(scene, environment);
        report.render = LAUNCH_BUDGETS_MS.map((budgetMs) => benchRender(tracer, view, budgetMs, flags.seconds));
      }
      report.kernels = kernelFiguresOf(tracer);
    } finally {
      tracer.close();
    }
    if (wanted('traversal')) {
      bar.update('Tracing rays', 0.5);
      if (scene.counts.points > 0) printWarning('The traversal part leaves point clouds out.');
      if (scene.counts.curves > 0 || scene.counts.voxels)
        printWarning('The traversal part leaves curves and volumes out.');
      const { raysPerPixel } = WORKLOADS[device.kind];
      const light = lightFrom(scene, flags);
      report.traversal = await compareTraversal(scene, {
        folder: INSTALL_DIRECTORY,
        device: device.kind,
        view,
        raysPerPixel,
        light,
      });
    }
    return report;
  });
}

export async function bench(file: string, flags: BenchFlags): Promise<BenchReport> {
  return benchScene(await loadScene(file), flags).catch((cause: unknown) => {
    throw new Error(`Cannot benchmark ${file}: ${(cause as Error).message}`, { cause });
  });
}
