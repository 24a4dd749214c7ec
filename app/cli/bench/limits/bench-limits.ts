import { basename } from 'node:path';
import { loadEnvironment, STUDIO_LIGHT } from '../../load-environment';
import { loadScene } from '../../load-scene';
import { openDevice } from '../../open-device';
import { chooseCamera } from '../../render-camera';
import type { BenchFlags } from '../basics/bench-basics';
import { Rig } from '../rig';
import { withScratchFolder } from '../scratch-folder';
import { aboutTable, printTables, type BenchSubject } from '../tables';
import { WORKLOADS } from '../workloads';
import { benchBudget, budgetTables } from './bench-budget';
import { benchLaunches, launchTables, type LaunchesResult } from './bench-launches';
import type { BudgetRow } from './budget-row';

export const LIMIT_PARTS = ['launches', 'budget'] as const;

export interface LimitsFlags extends Omit<BenchFlags, 'only'> {
  only: (typeof LIMIT_PARTS)[number];
  /** The user named the scene. */
  isOwnScene: boolean;
}

export type LimitsReport = BenchSubject & ({ launches: LaunchesResult } | { budget: BudgetRow[] });

export async function benchLimits(file: string, flags: LimitsFlags): Promise<LimitsReport> {
  const scene = await loadScene(file);
  const environment = await loadEnvironment(flags.env ?? STUDIO_LIGHT, scene);
  const tracer = openDevice({ device: flags.device });
  try {
    const { device } = tracer;
    const { size = WORKLOADS[device.kind].size, bounces, seconds } = flags;
    const name = basename(scene.source);
    const given = { name, scene, environment, camera: chooseCamera(scene, flags, size.width / size.height) };
    const subject = { device, scene: { file: name, triangles: scene.counts.triangles, ...size, bounces } };
    return await withScratchFolder(async (folder, signal) => {
      const rig = new Rig(tracer, { ...size, bounces, seconds }, folder, signal);
      if (flags.only === 'launches') return { ...subject, launches: await benchLaunches(rig, given) };
      return { ...subject, budget: await benchBudget(rig, given, flags.isOwnScene) };
    });
  } finally {
    tracer.close();
  }
}

export function printLimitsTables(report: LimitsReport): void {
  printTables([
    aboutTable(report),
    ...('launches' in report ? launchTables(report.launches) : budgetTables(report.budget)),
  ]);
}
