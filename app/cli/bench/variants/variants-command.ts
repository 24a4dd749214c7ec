import { basename, join } from 'node:path';
import type { Command } from 'commander';
import type { Vec3 } from '../../../document/vector';
import { KernelCache } from '../../../engine/kernels/kernel-cache';
import { SceneSync } from '../../../engine/scene-sync';
import { addCameraOptions, checkCameraFlags } from '../../camera-options';
import { rounded } from '../../figures';
import { numberFrom, parseEnvironment, parseSize, type Size } from '../../flag-values';
import { loadEnvironment, STUDIO_LIGHT } from '../../load-environment';
import { loadScene } from '../../load-scene';
import { openDevice, openFittedDevice } from '../../open-device';
import { chooseCamera, type CameraFlags } from '../../render-camera';
import { checkReportPath, sceneAndCamera } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { plainView } from '../scene-parts';
import { withScratchFolder } from '../scratch-folder';
import { aboutTable, printTables, type BenchSubject } from '../tables';
import { measureKernelGains, type KernelGains } from './kernel-gains';
import { measureReadBack, type ReadBackTimes } from './read-back-times';

interface Flags extends CameraFlags, ReportFlags {
  size?: Size;
  seconds: number;
  env?: string | Vec3;
}

export type VariantsReport = BenchSubject & { gains: KernelGains; readBack: ReadBackTimes[] };

const BOUNCES = 8;

async function benchVariants(file: string, flags: Flags, folder: string): Promise<VariantsReport> {
  const tracers = [openDevice({ device: 'cuda' })];
  try {
    tracers.push(openFittedDevice({ device: 'cuda' }, new KernelCache(folder)));
    const [plain, fitted] = tracers;
    const scene = await loadScene(file);
    const environment = await loadEnvironment(flags.env ?? STUDIO_LIGHT, scene);
    for (const tracer of tracers) await new SceneSync(tracer).show(scene, environment);
    const { size = { width: 1920, height: 1080 } } = flags;
    const camera = chooseCamera(scene, flags, size.width / size.height);
    const view = plainView(camera, size, BOUNCES);
    return {
      device: plain.device,
      scene: { file: basename(scene.source), triangles: scene.counts.triangles, ...size, bounces: BOUNCES },
      gains: await measureKernelGains(plain, fitted, view, flags.seconds),
      readBack: [false, true].map((isFiltered) => measureReadBack(fitted, view, isFiltered, join(folder, 'frame'))),
    };
  } finally {
    for (const tracer of tracers) tracer.close();
  }
}

function printVariantsTables(report: VariantsReport): void {
  const { secondsToFit, fitting, isSameImage, speeds } = report.gains;
  const percent = (gain: number | null) => (gain === null ? '-' : rounded(100 * gain, 1));
  const answer = (isSo: boolean) => (isSo ? 'yes' : 'NO');
  printTables([
    [
      ...aboutTable(report),
      ['Features', fitting.features.join(', ') || 'none'],
      ...(fitting.problem === null ? [] : [['Problem', fitting.problem]]),
      ['Seconds to compile and tune', secondsToFit === null ? 'not finished' : secondsToFit.toFixed(1)],
      ['The same image', answer(isSameImage)],
    ],
    [
      ['Kernel', 'Build', 'Registers', 'Block', 'Gain, %'],
      ...fitting.kernels.map((fit) => [
        fit.name,
        fit.build,
        fitting.registers[fit.name] ?? '-',
        fit.blockThreads,
        percent(fit.gain),
      ]),
    ],
    [
      ['Launch budget, ms', 'Precompiled, samples/s', 'Fitted, samples/s', 'Gain, %'],
      ...speeds.map(({ launchBudgetMs, precompiled, fitted }) => [
        launchBudgetMs,
        rounded(precompiled, 1),
        rounded(fitted, 1),
        percent(fitted / precompiled - 1),
      ]),
    ],
    [
      ['Frames', 'Read, ms', 'A frame in turn, ms', 'Overlapped, ms', 'The same frame'],
      ...report.readBack.map((times) => [
        times.isFiltered ? 'filtered' : 'plain',
        ...[times.readMs, times.inTurnMs, times.overlappedMs].map((ms) => rounded(ms, 2)),
        answer(times.isSameFrame),
      ]),
    ],
  ]);
}

export function addVariantsCommand(bench: Command): void {
  const command = bench
    .command('variants')
    .description('measure what specialised kernels, tuning and overlapped read-back gain on a GPU')
    .argument('[file]', 'the scene (default: the bundled one)')
    .option('--size <WxH>', 'in pixels (default: 1920x1080)', parseSize)
    .option('--seconds <s>', 'how long each speed is measured for', numberFrom(0.01, 3600), 1.5)
    .option('--env <file|R,G,B>', 'the light to render under (default: a studio)', parseEnvironment);
  addCameraOptions(addReportOptions(command)).action(async (file: string | undefined, flags: Flags) => {
    checkCameraFlags(flags, command);
    const { scene, camera } = sceneAndCamera(file, flags);
    checkReportPath(flags, scene, flags.env);
    const report = await withScratchFolder((folder) => benchVariants(scene, { ...flags, camera }, folder));
    await publish(report, flags, printVariantsTables);
  });
}
