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
