import { join } from 'node:path';
import { Option, type Command } from 'commander';
import type { Environment, Scene } from '../../../document/scene';
import type { TracerOptions } from '../../../engine/addon';
import { importEnvironment } from '../../../import';
import { deviceOption } from '../../device-option';
import { integerFrom, numberFrom, type Size } from '../../flag-values';
import { loadEnvironment, STUDIO_LIGHT } from '../../load-environment';
import { checkOutputPaths } from '../../output-paths';
import { noted } from '../columns';
import { sizeOption } from '../options';
import { addReportOptions, publish, type ReportFlags } from '../report';
import { withScratchFolder } from '../scratch-folder';
import { loadTriangles } from '../suite/named-scenes';
import { findDevice } from '../with-bench';
import { LIMIT_WORKLOADS, WORKLOADS } from '../workloads';
import { EFFECT_SCENES, EFFECTS, type Effect, type SceneRequest } from './effect-scenes';
import { printEffectsTables, SCENE_COLUMNS, SPEED_COLUMNS, speedRowsOf } from './effects-tables';
import type { EffectRow, EffectsReport } from './effects-tables';
import { measureEffect, type EffectSettings } from './measure-effect';

interface Flags extends ReportFlags {
  device: TracerOptions['device'];
  only?: Effect[];
  scale?: number;
  size?: Size;
  seconds: number;
  scan?: string;
  vramBudget?: number;
  fit: boolean;
  tuneSeconds: number;
  pictures?: string;
}

const DEFAULT_SCALES = { cuda: 1, cpu: 0.02 };
const BOUNCES = 8;

async function studioFor(scan?: Scene): Promise<Environment> {
  return scan ? loadEnvironment(STUDIO_LIGHT, scan) : { map: await importEnvironment(STUDIO_LIGHT), color: [1, 1, 1] };
}

async function benchEffect(effect: Effect, request: SceneRequest, settings: EffectSettings): Promise<EffectRow[]> {
  const start = performance.now();
  const scenes = await EFFECT_SCENES[effect](request);
  const generateSeconds = (performance.now() - start) / 1000;
  const rows: EffectRow[] = [];
  for (const scene of scenes) {
    const measured = await measureEffect(scene, settings, request.folder, request.signal);
    const peer = rows.at(0);
    const speeds = measured.speeds.map((speed, at) => ({
      ...speed,
      overPeer: peer ? speed.samplesPerSecond / peer.speeds[at].samplesPerSecond : null,
    }));
    const row = { effect, name: scene.name, holds: scene.holds, generateSeconds, ...measured, speeds };
    rows.push(noted(SCENE_COLUMNS, row));
    for (const speed of speedRowsOf(row)) noted(SPEED_COLUMNS, speed);
  }
  return rows;
}

async function benchEffects(flags: Flags): Promise<EffectsReport> {
  const device = findDevice(flags.device);
  const { scale = DEFAULT_SCALES[device.kind], size = WORKLOADS[device.kind].size, seconds, pictures } = flags;
  const scan = flags.scan === undefined ? undefined : await loadTriangles(flags.scan);
  const settings: EffectSettings = {
    ...{ device: device.kind, ...size, bounces: BOUNCES, seconds, pictures, environment: await studioFor(scan) },
    budgetBytes: flags.vramBudget ? flags.vramBudget * 2 ** 20 : LIMIT_WORKLOADS[device.kind].tightBudgetBytes,
    tuneSeconds: flags.fit ? flags.tuneSeconds : null,
  };
  const request = { scale, scan, aspect: size.width / size.height };
  const scenes: EffectRow[] = [];
  for (const effect of EFFECTS.filter((name) => flags.only?.includes(name) ?? true))
    scenes.push(
      ...(await withScratchFolder((folder, signal) => benchEffect(effect, { ...request, folder, signal }, settings))),
    );
  return { device, ...size, bounces: BOUNCES, scale, scenes };
}

export function addEffectsCommand(bench: Command): void {
  const command = bench
    .command('effects')
    .description('measure hair, motion blur, subsurface scattering and a volume under a memory budget')
    .addOption(new Option('--only <effects...>', 'run just these').choices(EFFECTS))
    .addOption(deviceOption())
    .option(
      '--scale <factor>',
      'of strands, triangles and voxels (default: 1, or 0.02 on the CPU)',
      numberFrom(1e-4, 8),
    )
    .addOption(sizeOption())
    .option('--seconds <s>', 'how long each speed is measured for', numberFrom(0.01, 3600), 1.5)
    .option('--scan <file>', 'a closed mesh to scatter in (default: a generated one)')
    .option('--vram-budget <MB>', "the volume's budget (default: 768 on a GPU)", integerFrom(1, 2 ** 20))
    .option('--no-fit', 'keep to the precompiled kernels')
    .option('--tune-seconds <s>', "the longest that a scene's kernels are tuned for", numberFrom(0, 3600), 4)
    .option('--pictures <folder>', 'save a PNG of each scene there');
  addReportOptions(command).action(async (flags: Flags) => {
    const { out, pictures, scan } = flags;
    const picturePaths = pictures === undefined ? [] : EFFECTS.map((effect) => join(pictures, `${effect}.png`));
    checkOutputPaths([...picturePaths, ...(out === undefined ? [] : [out])], scan === undefined ? [] : [scan]);
    await publish(await benchEffects(flags), flags, printEffectsTables);
  });
}
