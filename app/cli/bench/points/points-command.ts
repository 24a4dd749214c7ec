import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Option, type Command } from 'commander';
import type { Scene } from '../../../document/scene';
import type { TracerOptions } from '../../../engine/addon';
import { importModels } from '../../../import';
import { deviceOption } from '../../device-option';
import { numberFrom, type Size } from '../../flag-values';
import { IMPORT_WORKER } from '../../load-scene';
import { noted } from '../columns';
import { checkReportPath, sizeOption } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { secondsFor } from '../rig';
import { withScratchFolder } from '../scratch-folder';
import { findDevice } from '../with-bench';
import { WORKLOADS } from '../workloads';
import { measureShowing } from './cloud-showing';
import { CLOUD_KINDS, writeCloudPly, type CloudKind } from './generated-clouds';
import { printPointsTables, SEARCH_COLUMNS, SHOWING_COLUMNS, type PointsReport } from './points-tables';
import { compileQueueVariants } from './queue-variants';
import { measureSearches } from './search-speeds';

interface Flags extends ReportFlags {
  device: TracerOptions['device'];
  only?: 'search' | 'showing';
  millions?: number;
  size?: Size;
  seconds: number;
}

const USUAL_MILLIONS = { cuda: 10, cpu: 0.2 };
/** Of the searched clouds' size. */
const SHOWN_SHARES = [0.5, 1, 2, 5];
/** The largest is shown again under a budget that just holds it, and one that sends a part to the host. */
const TIGHT_BYTES_PER_POINT = { overAllElse: 32, overTheLeast: 24 };

/** Gives a job an imported cloud, and deletes its files afterwards. */
function withCloud<T>(kind: CloudKind, points: number, job: (scene: Scene, parseSeconds: number) => Promise<T>) {
  return withScratchFolder(async (folder, signal) => {
    const path = join(folder, `${kind}.ply`);
    await writeCloudPly(path, kind, Math.round(points));
    const options = { workerScript: IMPORT_WORKER, cacheDirectory: folder, signal };
    let scene!: Scene;
    const seconds = await secondsFor(async () => {
      scene = await importModels([{ path, upAxis: 'y', unit: 'm' }], options);
    });
    await rm(path);
    return job(scene, seconds);
  });
}

async function benchPoints(flags: Flags, folder: string, signal: AbortSignal): Promise<PointsReport> {
  const device = findDevice(flags.device);
  const { millions = USUAL_MILLIONS[device.kind], size = WORKLOADS[device.kind].size, only, seconds } = flags;
  const points = Math.round(1e6 * millions);
  const report: PointsReport = { device, ...size, searches: [], showings: [] };

  const variants = only === 'showing' ? [] : await compileQueueVariants(device, folder, signal);
  for (const cloud of only === 'showing' ? [] : CLOUD_KINDS) {
    const speeds = await withCloud(cloud, points, ({ meshes }) =>
      measureSearches(meshes[0].file, device, variants, signal),
    );
    report.searches.push(noted(SEARCH_COLUMNS, { cloud, points, ...speeds }));
  }
  for (const share of only === 'search' ? [] : SHOWN_SHARES) {
    await withCloud('scan', share * points, async (scene, parseSeconds) => {
      const show = async (budgetBytes?: number) => {
        const showing = await measureShowing(scene, { device: device.kind, ...size, seconds, budgetBytes }, signal);
        report.showings.push(noted(SHOWING_COLUMNS, { ...showing, parseSeconds }));
        return showing;
      };
      const { otherBytes, leastBytes } = await show();
      if (share !== SHOWN_SHARES.at(-1)) return;
      await show(otherBytes + TIGHT_BYTES_PER_POINT.overAllElse * scene.counts.points);
      await show(leastBytes + TIGHT_BYTES_PER_POINT.overTheLeast * scene.counts.points);
    });
  }
  return report;
}

export function addPointsCommand(bench: Command): void {
  const command = bench
    .command('points')
    .description("measure nearest-neighbour search beside SciPy's, and the showing of large scans")
    .addOption(new Option('--only <part>', 'run just this').choices(['search', 'showing']))
    .addOption(deviceOption())
    .option('--millions <n>', 'of points to search (default: 10, or 0.2 on the CPU)', numberFrom(0.001, 26))
    .addOption(sizeOption())
    .option('--seconds <s>', 'how long each orbit lasts', numberFrom(0.01, 3600), 2);
  addReportOptions(command).action(async (flags: Flags) => {
    checkReportPath(flags);
    await publish(await withScratchFolder((...scratch) => benchPoints(flags, ...scratch)), flags, printPointsTables);
  });
}
