// The device's tree builder and refitting, beside the host's builders.
import { basename } from 'node:path';
import type { DeviceInfo } from '../../../document/stats';
import { geometricMean } from '../../../document/traversal-result';
import { lightOver, runBenchProgram, type Geometry, type RayRequest } from '../../../engine/compare-traversal';
import { messageOf } from '../../../protocol/rpc';
import { fourDigits, megabytes, rounded } from '../../figures';
import type { Size } from '../../flag-values';
import { INSTALL_DIRECTORY } from '../../install-directory';
import { loadScene } from '../../load-scene';
import { withActivity } from '../../progress-bar';
import { chooseCamera } from '../../render-camera';
import { lightFrom, type BenchFlags } from '../basics/bench-basics';
import { withScratchFolder } from '../scratch-folder';
import { rings } from '../suite/generated-scenes';
import { geometryOf } from '../suite/suite-scene';
import { printTables, type Table } from '../tables';
import { findDevice } from '../with-bench';
import { WORKLOADS } from '../workloads';

/** The median run. Its times are by the host's clock, from the mesh in main memory to the finished tree. */
export interface JobFigures {
  ms: number;
  /** Of the run that came before the timed ones. */
  firstMs: number;
  /** The part of `ms` that went on copying the mesh to the device. */
  uploadMs: number;
  launches: number;
  launchBudgetMs: number;
  /** Over all runs, by the device's clock. */
  longestLaunchMs: number;
  /** With the mesh and the tree itself. */
  peakBytes: number;
  /** The summed area of the nodes, over that before refitting. The product builds anew past 1.25. */
  growth: number;
  kernelMs: Record<string, number>;
}

interface TreeFigures {
  name: 'thorough' | 'quick' | 'device' | 'refitted';
  ms: number;
  bytes: number;
  rays: { kind: string; megaraysPerSecond: number; differences: number }[];
}

/** What native/bench/build_bench.cpp writes. The thorough tree comes first. */
interface BuildResult {
  triangles: number;
  build: JobFigures;
  refit: JobFigures;
  trees: TreeFigures[];
}

export interface BuildReport extends BuildResult {
  device: DeviceInfo;
  scene: string;
  /** `ratio` is the geometric mean of its speeds over the thorough tree's. */
  trees: (TreeFigures & { ratio: number })[];
}

type Flags = Omit<BenchFlags, 'only'>;
type Subject = Pick<RayRequest, 'light'> & { geometry: Geometry; camera: RayRequest['view']['camera'] };

/** Of 10 million triangles. */
const GENERATED_SHARES = { cuda: 1, cpu: 0.05 };

async function subjectIn(file: string, flags: Flags, { width, height }: Size): Promise<Subject> {
  const scene = await loadScene(file);
  const light = lightOver(scene, lightFrom(scene, flags));
  return { geometry: scene, camera: chooseCamera(scene, flags, width / height), light };
}

async function generatedSubject(folder: string, share: number): Promise<Subject> {
  const scene = await rings(folder, share);
  return { geometry: geometryOf(scene), camera: scene.camera, light: scene.light };
}

function ratioOf({ rays }: TreeFigures, thorough: TreeFigures): number {
  const ratios = rays.map(({ megaraysPerSecond }, kind) => megaraysPerSecond / thorough.rays[kind].megaraysPerSecond);
  return geometricMean(ratios);
}

/** With no file, it generates a pile of scanned rings. */
export function benchBuild(file: string | undefined, flags: Flags): Promise<BuildReport> {
  const device = findDevice(flags.device);
  const { size = WORKLOADS[device.kind].size } = flags;
  const scene = file === undefined ? 'rings' : basename(file);
  return withScratchFolder(async (folder, signal) => {
    const { geometry, camera, light } = await (file === undefined
      ? generatedSubject(folder, GENERATED_SHARES[device.kind])
      : subjectIn(file, flags, size));
    const { raysPerPixel } = WORKLOADS[device.kind];
    const request = { device: device.kind, view: { camera, ...size }, raysPerPixel, light };
    const result = await withActivity('Building trees', () =>
      runBenchProgram<BuildResult>(['--build'], geometry, { ...request, folder: INSTALL_DIRECTORY, signal }),
    ).catch((cause: unknown) => {
      throw new Error(`Cannot benchmark ${file ?? scene}: ${messageOf(cause)}`, { cause });
    });
    const trees = result.trees.map((tree) => ({ ...tree, ratio: ratioOf(tree, result.trees[0]) }));
    return { device, scene, ...result, trees };
  });
}

function jobTable({ build, refit }: BuildReport): Table {
  const row = (label: string, figure: (job: JobFigures) => number) => [
    label,
    ...[build, refit].map((job) => rounded(figure(job), 1)),
  ];
  return [
    ['On the device', 'Build', 'Refit'],
    row('ms with the upload', ({ ms }) => ms),
    row('ms without it', ({ ms, uploadMs }) => ms - uploadMs),
    row('ms in kernels', ({ kernelMs }) => Object.values(kernelMs).reduce((sum, ms) => sum + ms, 0)),
    row('ms the first time', ({ firstMs }) => firstMs),
    row(`Longest launch, of ${build.launchBudgetMs} ms`, ({ longestLaunchMs }) => longestLaunchMs),
    row('Peak MB', ({ peakBytes }) => megabytes(peakBytes)),
    row('Growth of the nodes, %', ({ growth }) => 100 * (growth - 1)),
  ];
}

function treeTable({ trees, triangles }: BuildReport): Table {
  const kinds = trees[0].rays.map(({ kind }) => `${kind} Mrays/s`);
  return [
    ['Tree', 'ms', 'Bytes a triangle', ...kinds, 'Over thorough', 'Hits that differ'],
    ...trees.map(({ name, ms, bytes, rays, ratio }) => [
      name,
      rounded(ms, 1),
      rounded(bytes / triangles, 1),
      ...rays.map(({ megaraysPerSecond }) => fourDigits(megaraysPerSecond)),
      rounded(ratio, 2),
      rays.reduce((sum, { differences }) => sum + differences, 0),
    ]),
  ];
}

export function printBuildTables(report: BuildReport): void {
  const about = [
    ['Device', report.device.name],
    ['Scene', `${report.scene}, ${report.triangles.toLocaleString('en')} triangles`],
  ];
  printTables([about, jobTable(report), treeTable(report)]);
}
