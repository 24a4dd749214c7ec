import type { SavedReport, SavedTraversal } from './saved-report';

export interface Change {
  measure: string;
  old: number;
  now: number;
  /** Whichever way is better: 0.1 is a tenth better, and -0.1 a tenth worse. */
  gain: number;
}

/** Null where a report does not say. */
export interface KernelState {
  registers: number | null;
  frameBytes: number | null;
  occupancy: number | null;
  /** Its share of a sample's time, at the longest launch budget. */
  msPerSample: number | null;
}

export interface Comparison {
  threshold: number;
  /** Why the two may not be comparable. */
  caveats: string[];
  /** How many measures both have. */
  compared: number;
  /** The largest change first. */
  regressed: Change[];
  improved: Change[];
  /** Those that have changed, and those that take a good part of the time. */
  kernels: { name: string; old: KernelState; now: KernelState }[];
}

type Measure = [name: string, value: number | null | undefined, better: 'higher' | 'lower'];

const MB = 2 ** 20;
const LEAST_TIME_SHARE = 0.01;

function traversalMeasures({ buildMs, treeBytes, compactBytes, rays }: SavedTraversal, prefix: string): Measure[] {
  return [
    ...rays.flatMap(({ kind, kernels }) =>
      kernels.map(({ name, megaraysPerSecond }): Measure => [
        `${prefix}${name}, ${kind}, Mrays/s`,
        megaraysPerSecond,
        'higher',
      ]),
    ),
    [`${prefix}tree build, ms`, buildMs, 'lower'],
    [`${prefix}tree, MB`, treeBytes / MB, 'lower'],
    [`${prefix}compact tree, MB`, compactBytes && compactBytes / MB, 'lower'],
  ];
}

function measuresOf({ emptyScene, render = [], traversal, latency = [], scenes = [] }: SavedReport): Measure[] {
  return [
    ['empty scene, MB', emptyScene && emptyScene.deviceBytes / MB, 'lower'],
    ...render.map((row): Measure => [
      `samples/s in launches of ${row.launchBudgetMs} ms`,
      row.samplesPerSecond,
      'higher',
    ]),
    ...(traversal ? traversalMeasures(traversal, '') : []),
    ...latency.map(({ edit, fullFrameMs }): Measure => [`${edit}, ms`, fullFrameMs, 'lower']),
    ...scenes.flatMap((scene) => traversalMeasures(scene.traversal, `${scene.name}: `)),
  ];
}

function changesBetween(before: SavedReport, after: SavedReport): Change[] {
  const oldValues = new Map(measuresOf(before).map(([name, value]) => [name, value]));
  return measuresOf(after).flatMap(([measure, now, better]) => {
    const old = oldValues.get(measure);
    if (!old || typeof now !== 'number' || Number.isNaN(now)) return [];
    return { measure, old, now, gain: (better === 'higher' ? now - old : old - now) / old };
  });
}

function conditionsOf({ device, scene, workload, scenes = [] }: SavedReport): Map<string, string | undefined> {
  const triangles = (count: number): string => `${count.toLocaleString('en')} triangles`;
  return new Map([
    ['The device', device.name],
    ['The scene', scene && `${scene.file} of ${triangles(scene.triangles)}`],
    ['The image', scene && `${scene.width}x${scene.height} with ${scene.bounces} bounces`],
    ['The rays', workload && `${workload.width}x${workload.height} x ${workload.raysPerPixel}`],
    ...scenes.map((row) => [`The scene "${row.name}"`, triangles(row.triangles)] as const),
  ]);
}

function caveatsOf(before: SavedReport, after: SavedReport): string[] {
  const oldConditions = conditionsOf(before);
  const caveats = [...conditionsOf(after)].flatMap(([name, now]) => {
    const old = oldConditions.get(name);
    return old !== undefined && now !== undefined && old !== now ? `${name}: ${old} then, ${now} now.` : [];
  });
  if (after.kernels?.length && !before.kernels?.length)
    caveats.push('The old report has no registers, frames or occupancy.');
  return caveats;
}

function kernelStateOf({ kernels, render }: SavedReport, name: string): KernelState {
  const { registers = null, frameBytes = null, occupancy = null } = kernels?.find((row) => row.name === name) ?? {};
  const speed = render?.at(-1);
  const share = speed?.kernelShares?.[name];
  return { registers, frameBytes, occupancy, msPerSample: share ? (1000 * share) / speed.samplesPerSecond : null };
}

function kernelChanges(before: SavedReport, after: SavedReport): Comparison['kernels'] {
  const busy = [before, after].flatMap(({ render }) =>
    Object.entries(render?.at(-1)?.kernelShares ?? {}).flatMap(([name, share]) =>
      share < LEAST_TIME_SHARE ? [] : name,
    ),
  );
  const names = new Set([...busy, ...(after.kernels ?? []).map(({ name }) => name)]);
  const hasChanged = (old: KernelState, now: KernelState): boolean =>
    (['registers', 'frameBytes', 'occupancy'] as const).some((key) => old[key] !== null && old[key] !== now[key]);
  return [...names]
    .map((name) => ({ name, old: kernelStateOf(before, name), now: kernelStateOf(after, name) }))
    .filter(({ name, old, now }) => busy.includes(name) || hasChanged(old, now));
}

/** A change within `threshold`, as a share of the old figure, is taken for noise. */
export function compareReports(before: SavedReport, after: SavedReport, threshold: number): Comparison {
  const changes = changesBetween(before, after).sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain));
  return {
    threshold,
    caveats: caveatsOf(before, after),
    compared: changes.length,
    regressed: changes.filter(({ gain }) => gain < -threshold),
    improved: changes.filter(({ gain }) => gain > threshold),
    kernels: kernelChanges(before, after),
  };
}
