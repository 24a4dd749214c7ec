import type { FittingStats, KernelStats } from '../../document/stats';
import type { KernelControls, SceneKernel } from './kernel-controls';
import { KernelFit } from './kernel-fit';
import type { KernelStore } from './kernel-store';

/** Features that last no longer than this, as in a brief render or a run of edits, are not worth a compiler. */
const PATIENCE_MS = 200;
const ALL_FEATURES = 2 ** 32 - 1;

interface Parts {
  controls: KernelControls;
  store: KernelStore;
  /** Of the precompiled kernels. */
  kernels: Pick<KernelStats, 'name' | 'registers'>[];
  featureNames: string[];
  now: () => number;
}

/** Fits the kernels that a render runs to its scene and to the card. Nothing waits for it, or can tell from the image. */
export class KernelFitter {
  private readonly fits = new Map<string, KernelFit>();
  /** Those of the present scene, shading first: it gains the most. */
  private present: KernelFit[] = [];
  private features = 0;
  private presentSince = 0;
  private isStale = true;
  private usersSizes: Record<string, number> = {};
  private compiling: Promise<void> | null = null;

  constructor(private readonly parts: Parts) {}

  get stats(): FittingStats {
    return {
      features: this.parts.featureNames.filter((_, bit) => (this.features >>> bit) & 1),
      problem: this.present.find(({ problem }) => problem !== null)?.problem ?? null,
      kernels: this.present.map((fit) => fit.stats),
    };
  }

  /** The scene, the view or a limit has changed. */
  workChanged(usersSizes = this.usersSizes): void {
    this.usersSizes = usersSizes;
    this.isStale = true;
    for (const fit of this.fits.values()) fit.workChanged();
  }

  /** Takes up what the cache holds for the scene. */
  beforeLaunch(): void {
    if (!this.isStale) return;
    const { features, kernels } = this.parts.controls.sceneKernels();
    this.isStale = false;
    // Views of data come and go between those of light, and have a shading kernel with nothing to leave out.
    if (kernels.every(({ isFused }) => isFused)) return;
    const ordered = kernels.sort((a, b) => Number(a.isFused) - Number(b.isFused));
    const present = ordered.map((kernel) => this.fitOf(kernel, kernel.isFused ? ALL_FEATURES : features));
    if (present.some((fit) => !this.present.includes(fit))) this.presentSince = this.parts.now();
    this.present = present;
    this.features = features;
  }

  afterLaunch(): void {
    if (this.present.every((fit) => fit.isFinished)) return;
    const { features, rounds, kernels } = this.parts.controls.sceneKernels();
    if (features !== this.features || kernels.every(({ isFused }) => isFused)) return;
    for (const kernel of kernels) this.fits.get(kernel.name)?.launched(kernel, rounds, kernel.name in this.usersSizes);
    if (this.parts.now() - this.presentSince >= PATIENCE_MS) void this.compileNext();
  }

  /** For a caller that would sooner wait. A view must be set. */
  async compileAll(): Promise<void> {
    this.beforeLaunch();
    while (this.compileNext()) await this.compiling;
  }

  close(): void {
    for (const fit of this.fits.values()) fit.close();
    this.fits.clear();
    this.present = [];
  }

  private fitOf({ name, type, isFused, defaultBlockThreads }: SceneKernel, features: number): KernelFit {
    const earlier = this.fits.get(name);
    if (earlier?.subject.features === features) return earlier;
    earlier?.close();
    const fit = new KernelFit(
      { name, type, isFused, defaultBlockThreads, features },
      this.parts.controls,
      this.parts.store,
    );
    this.fits.set(name, fit);
    return fit;
  }

  /** One compiler runs at a time. Null if there is nothing left to compile. */
  private compileNext(): Promise<void> | null {
    const fit = this.present.find(({ needsCompiling }) => needsCompiling);
    if (this.compiling || !fit) return this.compiling;
    const { registers } = this.parts.kernels.find(({ name }) => name === fit.subject.name)!;
    return (this.compiling = fit.compile(registers!).finally(() => (this.compiling = null)));
  }
}
