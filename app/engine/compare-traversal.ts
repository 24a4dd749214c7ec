import { execFile } from 'node:child_process';
import type { CachedFile, Instance, Scene } from '../document/scene';
import { shapeOf } from '../document/shapes';
import type { RaySpeeds, TraversalResult } from '../document/traversal-result';
import type { Vec3 } from '../document/vector';
import type { TracerOptions, View } from './addon';
import { programPath } from './program-path';

/** A level square in scene space, at which shadow rays are aimed. */
export interface SquareLight {
  centre: Vec3;
  side: number;
}

export interface Geometry {
  meshes: CachedFile[];
  instances: Pick<Instance, 'mesh' | 'transform'>[];
}

export interface RayRequest {
  device: TracerOptions['device'];
  view: Pick<View, 'camera' | 'width' | 'height'>;
  /** The default is 1. */
  raysPerPixel?: number;
  light: SquareLight;
}

export interface TraversalRequest extends RayRequest {
  /** Where tessera-bench lies. */
  folder: string;
  /** Takes a few seconds and keeps every kernel short, or refuses the scene. */
  quick?: boolean;
  /** Ends the program, and rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** By default it hangs over the scene, a tenth as wide. */
export function lightOver({ bounds: { min, max } }: Scene, { centre, side }: Partial<SquareLight> = {}): SquareLight {
  const width = Math.max(max[0] - min[0], max[2] - min[2]);
  const above: Vec3 = [(min[0] + max[0]) / 2, max[1] + width / 4, (min[2] + max[2]) / 2];
  return { centre: centre ?? above, side: side ?? width / 10 };
}

/** As std::quoted reads it. */
export const quotedPath = (file: string): string => `"${file.replace(/["\\]/g, '\\$&')}"`;

/** The words that native/bench/main.cpp reads. */
export function describeTraversal(scene: Geometry, { device, view, raysPerPixel = 1, light }: RayRequest): string {
  const { position, target, up, fovDegrees } = view.camera;
  const files = new Map(scene.meshes.map(({ id, file }) => [id, quotedPath(file)]));
  const header = [device, view.width, view.height, raysPerPixel, position, target, up, fovDegrees];
  const instances = scene.instances.map(({ transform, mesh }) => [...transform, files.get(mesh)].join(' '));
  return [[...header, light.centre, light.side].flat().join(' '), ...instances].join('\n');
}

function withRatio(speeds: RaySpeeds): RaySpeeds {
  const [stackless] = speeds.kernels;
  const stacks = speeds.kernels.filter(({ name }) => name.endsWith('Stack'));
  const best = stacks.reduce((a, b) => (b.megaraysPerSecond > a.megaraysPerSecond ? b : a));
  return { ...speeds, bestStack: best.name, ratio: stackless.megaraysPerSecond / best.megaraysPerSecond };
}

/** Runs in a process of its own, where the baselines' stacks take nothing from a tracer. */
export function callBenchProgram<Result>(
  flags: string[],
  input: string,
  { folder, signal }: Pick<TraversalRequest, 'folder' | 'signal'>,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    const child = execFile(programPath(folder, 'tessera-bench'), flags, { signal }, (error, output, complaint) => {
      if (signal?.aborted) return reject(signal.reason as Error);
      if (error) return reject(new Error(complaint.trim() || error.message));
      resolve(JSON.parse(output) as Result);
    });
    // If it stops reading, the callback above says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export function runBenchProgram<Result>(flags: string[], scene: Geometry, request: TraversalRequest): Promise<Result> {
  return callBenchProgram(flags, describeTraversal(scene, request), request);
}

export async function compareOnGeometry(scene: Geometry, request: TraversalRequest): Promise<TraversalResult> {
  const result = await runBenchProgram<TraversalResult>(request.quick ? ['--quick'] : [], scene, request);
  return { ...result, rays: result.rays.map(withRatio) };
}

/** The stack kernels know only triangles, so all else is left out. */
export async function compareTraversal(
  scene: Scene,
  request: Omit<TraversalRequest, 'light'> & { light?: Partial<SquareLight> },
): Promise<TraversalResult> {
  const others = new Set(scene.meshes.filter((mesh) => shapeOf(mesh) !== 'triangles').map(({ id }) => id));
  const instances = scene.instances.filter(({ mesh }) => !others.has(mesh));
  if (instances.length === 0 && others.size > 0)
    throw new Error('The comparison takes triangles only, and this scene shows none.');
  return compareOnGeometry({ ...scene, instances }, { ...request, light: lightOver(scene, request.light) });
}
