import type { DeviceInfo } from '../../../document/stats';
import { differencesOf, geometricMean, ratioTo, type TraversalResult } from '../../../document/traversal-result';
import type { Size } from '../../flag-values';
import type { KernelFigures } from '../kernel-figures';
import type { BesideQuoted } from './quoted-figures';

export interface SceneRow {
  name: string;
  /** With instances multiplied, and without a floor. */
  triangles: number;
  instances: number;
  traversal: TraversalResult;
  /** Only for the card, scenes and rays that the quoted figures are of. */
  quoted?: BesideQuoted;
}

/** The stackless kernel's speed over each of these, as geometric means over scenes and kinds of ray. */
export interface Summary {
  bestStack: number;
  embree?: number;
  quotedOptix?: number;
  /** Hits that differ from the stackless kernel's, summed over all kernels. */
  differences: number;
}

export interface SuiteReport {
  device: DeviceInfo;
  workload: Size & { raysPerPixel: number; scale: number };
  scenes: SceneRow[];
  summary: Summary;
  kernels: KernelFigures[];
}

function meanOfAny(ratios: (number | undefined)[]): number | undefined {
  const known = ratios.filter((ratio) => ratio !== undefined);
  return known.length > 0 ? geometricMean(known) : undefined;
}

export function summaryOf(scenes: SceneRow[]): Summary {
  const rays = scenes.flatMap(({ traversal }) => traversal.rays);
  return {
    bestStack: geometricMean(rays.map(({ ratio }) => ratio)),
    embree: meanOfAny(rays.map((speeds) => ratioTo(speeds, 'embree'))),
    quotedOptix: meanOfAny(scenes.flatMap(({ quoted }) => quoted?.optix.map(({ ratio }) => ratio) ?? [])),
    differences: rays.flatMap(differencesOf).reduce((sum, differences) => sum + differences, 0),
  };
}
