// Stackless traversal beside the stack baselines, on one scene.

export interface KernelSpeed {
  name: string;
  megaraysPerSecond: number;
  /** Rays on which it disagrees with the stackless kernel. */
  differences: number;
}

export interface RaySpeeds {
  kind: 'primary' | 'diffuse1' | 'diffuse2' | 'shadow';
  count: number;
  /** The stackless kernel that ships comes first. The names of those that keep a stack end in `Stack`. */
  kernels: KernelSpeed[];
  bestStack: string;
  /** The stackless kernel's speed over the best stack's. */
  ratio: number;
}

export interface TraversalResult {
  buildMs: number;
  /** With the triangles. */
  treeBytes: number;
  /** The same in the compact layout, with the positions and indices that it shares with shading. */
  compactBytes?: number;
  /** Those that the trees hold. */
  triangles?: number;
  /** The CPU's chosen instructions. */
  vectors?: string;
  rays: RaySpeeds[];
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Of each kernel that must agree. Embree rounds and breaks ties in its own way. */
export function differencesOf({ kernels }: RaySpeeds): number[] {
  return kernels.filter(({ name }) => name !== 'embree').map(({ differences }) => differences);
}

/** The stackless kernel's speed over that of another, if that one ran. */
export function ratioTo({ kernels }: RaySpeeds, name: string): number | undefined {
  const other = kernels.find((kernel) => kernel.name === name);
  return other && kernels[0].megaraysPerSecond / other.megaraysPerSecond;
}
