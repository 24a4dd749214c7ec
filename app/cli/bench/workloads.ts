import { LONG_LAUNCH_MS, SHORT_LAUNCH_MS } from '../../engine/launch-budget';

export const LAUNCH_BUDGETS_MS = [SHORT_LAUNCH_MS, LONG_LAUNCH_MS];

/** The CPU gets fewer rays, so that a run still takes seconds. */
export const WORKLOADS = {
  cuda: { size: { width: 1920, height: 1080 }, raysPerPixel: 4 },
  cpu: { size: { width: 480, height: 270 }, raysPerPixel: 1 },
};

/** The CPU gets less, so that a run still takes seconds. It has no context to pay for, so its budgets follow its ledger. */
export const LIMIT_WORKLOADS = {
  cuda: {
    coincidentTriangles: 1_000_000,
    slivers: 200_000,
    leafLayers: 10_000,
    textureSide: 4096,
    meshTriangles: 4_000_000,
    smallMeshes: 5000,
    tightBudgetBytes: 768 * 2 ** 20,
    emptyBudgetBytes: 420 * 2 ** 20,
  },
  cpu: {
    coincidentTriangles: 20_000,
    slivers: 5000,
    leafLayers: 1000,
    textureSide: 256,
    meshTriangles: 50_000,
    smallMeshes: 200,
    tightBudgetBytes: null,
    emptyBudgetBytes: null,
  },
};
