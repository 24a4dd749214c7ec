// The part of the addon (native/addon/kernel_calls.h) that changes how kernels run. None of it changes the image.

/** Which build of a kernel runs, and in what blocks. */
export interface KernelShape {
  /** From `loadVariant`. Null is the precompiled kernel. */
  variant: number | null;
  blockThreads: number;
}

/** With the shape that it had in the last launch. */
export interface SceneKernel extends KernelShape {
  name: string;
  /** What the source calls it. */
  type: string;
  /** The compiler fuses its products with sums as it sees fit, so leaving features out might change its results. */
  isFused: boolean;
  defaultBlockThreads: number;
  /** In the `rounds`. */
  ms: number;
}

export interface SceneKernels {
  /** A bit for each of `VariantSources.featureNames` that the scene and the view use. */
  features: number;
  /** How many whole rounds the last launch ran on a full pool. Such rounds are alike, so their times compare. */
  rounds: number;
  /** Those that find hits, shade them and trace shadow rays. */
  kernels: SceneKernel[];
}

export interface KernelControls {
  /** A view must be set. */
  sceneKernels(): SceneKernels;
  /** Gives its number. Throws for an image that the driver refuses or that has a stack frame, or if memory is short. */
  loadVariant(variant: { name: string; features: number; image: Uint8Array }): number;
  /** Its number is of no more use. It stays loaded for as long as it is a kernel's shape. */
  unloadVariant(variant: number): void;
  /**
   * Holds from the next launch that does not go on in that kernel. A variant gives way while the scene needs a feature
   * that it lacks, and `Limits.blockThreads` outranks the size.
   */
  shapeKernel(name: string, shape: KernelShape): void;
}

export interface VariantSources {
  /** Of the compiler that made the precompiled kernels. Empty in a build without nvcc. */
  version: string;
  /** As tessera-compile reads them. */
  files: string;
  featureNames: string[];
}
