// Every traversal kernel on every scene of the suite, in one run.
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { DeviceInfo } from '../../../document/stats';
import type { TracerOptions } from '../../../engine/addon';
import { compareOnGeometry, describeTraversal } from '../../../engine/compare-traversal';
import { messageOf } from '../../../protocol/rpc';
import type { Size } from '../../flag-values';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { openDevice } from '../../open-device';
import { printNote, printWarning } from '../../output';
import { withActivity } from '../../progress-bar';
import { kernelFiguresOf } from '../kernel-figures';
import { withScratchFolder } from '../scratch-folder';
import { WORKLOADS } from '../workloads';
import { hairball, instances, rings } from './generated-scenes';
import { dragon, sponza } from './named-scenes';
import { besideQuoted, isQuotedCard, otherTriangleCount } from './quoted-figures';
import { summaryOf, type SceneRow, type SuiteReport } from './suite-report';
import { geometryOf, type SuiteScene } from './suite-scene';

export const SUITE_SCENES = ['sponza', 'dragon', 'rings', 'instances', 'hairball'] as const;
type SceneName = (typeof SUITE_SCENES)[number];

export interface SuiteFlags {
  sponza?: string;
  dragon?: string;
  only?: SceneName[];
  device: TracerOptions['device'];
  size?: Size;
  scale?: number;
}

type Workload = SuiteReport['workload'];

const DEFAULT_SCALES = { cuda: 1, cpu: 0.1 };

function workloadOf(kind: DeviceInfo['kind'], flags: SuiteFlags): Workload {
  const { size, raysPerPixel } = WORKLOADS[kind];
  return { ...(flags.size ?? size), raysPerPixel, scale: flags.scale ?? DEFAULT_SCALES[kind] };
}

function inspectDevice(device: TracerOptions['device']): Pick<SuiteReport, 'device' | 'kernels'> {
  const tracer = openDevice({ device });
  try {
    return { device: tracer.device, kernels: kernelFiguresOf(tracer) };
  } finally {
    tracer.close();
  }
}

/** All are made first, so that a bad file is found before anything is timed. */
async function makeScenes(flags: SuiteFlags, folder: string, scale: number): Promise<Map<SceneName, SuiteScene>> {
  const makers: Record<SceneName, () => Promise<SuiteScene> | null> = {
    sponza: () => (flags.sponza === undefined ? null : sponza(flags.sponza)),
    dragon: () => (flags.dragon === undefined ? null : dragon(flags.dragon, folder)),
    rings: () => rings(folder, scale),
    instances: () => instances(folder, scale),
    hairball: () => hairball(folder, scale),
  };
  const scenes = new Map<SceneName, SuiteScene>();
  for (const name of SUITE_SCENES.filter((name) => flags.only?.includes(name) ?? true)) {
    const scene = await makers[name]();
    if (!scene) continue;
    scenes.set(name, scene);
    const usual = otherTriangleCount(name, scene.triangles);
    if (usual === undefined) continue;
    const [has, wanted] = [scene.triangles, usual].map((count) => count.toLocaleString('en'));
    printWarning(`the file of --${name} has ${has} triangles, and the quoted figures are for ${wanted}`);
  }
  return scenes;
}

function raysOf({ camera, light }: SuiteScene, device: DeviceInfo['kind'], { width, height, raysPerPixel }: Workload) {
  return { device, view: { camera, width, height }, raysPerPixel, light };
}

export function benchSuite(flags: SuiteFlags): Promise<SuiteReport> {
  const { device, kernels } = inspectDevice(flags.device);
  const workload = workloadOf(device.kind, flags);
  const { width, height } = WORKLOADS.cuda.size;
  const isQuoted = isQuotedCard(device) && workload.width === width && workload.height === height;
  return withScratchFolder(async (folder, signal) => {
    const scenes: SceneRow[] = [];
    for (const [name, scene] of await makeScenes(flags, folder, workload.scale)) {
      const geometry = geometryOf(scene);
      const request = { ...raysOf(scene, device.kind, workload), folder: INSTALL_DIRECTORY, signal };
      const traversal = await withActivity(`Tracing ${name}`, () => compareOnGeometry(geometry, request)).catch(
        (cause: unknown) => {
          throw new Error(`Cannot benchmark ${name}: ${messageOf(cause)}`, { cause });
        },
      );
      const quoted = isQuoted ? besideQuoted(name, scene.triangles, traversal.rays) : undefined;
      const row = { name, triangles: scene.triangles, instances: geometry.instances.length, traversal, quoted };
      scenes.push(row);
      printNote(`${name}: stackless / best stack ${summaryOf([row]).bestStack.toFixed(2)}`);
    }
    return { device, workload, scenes, summary: summaryOf(scenes), kernels };
  });
}

/** Writes each scene's meshes, and tessera-bench's input as NAME.txt. Paths start from the folder, so it can move. */
export async function saveSuite(folder: string, flags: SuiteFlags): Promise<void> {
  const kind = flags.device === 'auto' ? inspectDevice('auto').device.kind : flags.device;
  const workload = workloadOf(kind, flags);
  await mkdir(folder, { recursive: true }).catch((cause: unknown) => {
    throw new Error(`Cannot make the folder ${folder}: ${messageOf(cause)}`, { cause });
  });
  await withScratchFolder(async (scratch) => {
    for (const [name, scene] of await makeScenes(flags, scratch, workload.scale)) {
      const { meshes, instances } = geometryOf(scene);
      for (const { file } of meshes) await copyFile(file, join(folder, basename(file)));
      const moved = meshes.map(({ id, file }) => ({ id, file: basename(file) }));
      const words = describeTraversal({ meshes: moved, instances }, raysOf(scene, kind, workload));
      await writeFile(join(folder, `${name}.txt`), `${words}\n`);
    }
  });
}
