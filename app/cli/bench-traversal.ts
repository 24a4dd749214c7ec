import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { Scene } from '../document/scene';
import type { Vec3 } from '../document/vector';
import type { TracerOptions, View } from '../engine/addon';
import { INSTALL_DIRECTORY } from './install-directory';

export interface KernelSpeed {
  name: string;
  megaraysPerSecond: number;
  /** Rays on which it disagrees with the stackless kernel. */
  differences: number;
}

export interface RaySpeeds {
  kind: 'primary' | 'diffuse1' | 'diffuse2' | 'shadow';
  count: number;
  /** The stackless kernel, its variant for scenes of many instances, and then the stack baselines. */
  kernels: KernelSpeed[];
  bestStack: string;
  /** The stackless kernel's speed over the best stack's. */
  ratio: number;
}

export interface TraversalResult {
  buildMs: number;
  treeBytes: number;
  rays: RaySpeeds[];
}

export interface TraversalRequest {
  device: TracerOptions['device'];
  view: View;
  raysPerPixel: number;
  /** A level square in scene space, at which shadow rays are aimed. */
  light: { centre: Vec3; side: number };
}

/** The words that native/bench/main.cpp reads. */
function describe(scene: Scene, { device, view, raysPerPixel, light }: TraversalRequest): string {
  const { position, target, up, fovDegrees } = view.camera;
  const files = new Map(scene.meshes.map(({ id, file }) => [id, `"${file.replace(/["\\]/g, '\\$&')}"`]));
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
export function benchTraversal(scene: Scene, request: TraversalRequest): Promise<TraversalResult> {
  return new Promise((resolve, reject) => {
    const child = execFile(join(INSTALL_DIRECTORY, 'tessera-bench'), (error, output, complaint) => {
      if (error) return reject(new Error(complaint.trim() || error.message));
      const result = JSON.parse(output) as TraversalResult;
      resolve({ ...result, rays: result.rays.map(withRatio) });
    });
    // If it stops reading, the callback above says why.
    child.stdin?.on('error', () => undefined).end(describe(scene, request));
  });
}
