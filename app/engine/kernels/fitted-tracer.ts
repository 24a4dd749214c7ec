import type { TracerStats } from '../../document/stats';
import type { Addon, LaunchRequest, Limits, NativeTracer, Progress, SceneChanges, View } from '../addon';
import { compilerIn } from './compile-variant';
import { KernelCache } from './kernel-cache';
import { KernelFitter } from './kernel-fitter';
import { KernelStore } from './kernel-store';

export interface FittedTracer extends NativeTracer {
  /** Resolves once the scene's kernels are compiled, or cannot be. A view must be set. */
  compileKernels(): Promise<void>;
}

/**
 * The addon, with a tracer that fits its kernels to the scene and the card as it goes. The compiler's results arrive
 * through the event loop, so its caller must return there between launches. `folder` is where the addon lies.
 */
export function withFittedKernels(addon: Addon, folder: string, cache = new KernelCache()) {
  function fitterOf(tracer: NativeTracer, { kernels }: TracerStats): KernelFitter {
    const sources = addon.variantSources();
    const store = new KernelStore(cache, compilerIn(folder, sources), tracer.device, sources);
    return new KernelFitter({
      controls: tracer,
      store,
      kernels,
      featureNames: sources.featureNames,
      now: () => performance.now(),
    });
  }

  class Tracer extends addon.Tracer implements FittedTracer {
    /** The CPU has nothing to fit. */
    private readonly fitter = this.device.kind === 'cuda' ? fitterOf(this, super.stats()) : null;

    override update(changes: SceneChanges): void {
      this.fitter?.workChanged();
      super.update(changes);
    }

    override setView(view: View): void {
      this.fitter?.workChanged();
      super.setView(view);
    }

    override setLimits(limits: Limits): void {
      super.setLimits(limits);
      this.fitter?.workChanged(limits.blockThreads);
    }

    override launch(request: LaunchRequest, meanwhile?: () => void): Progress {
      this.fitter?.beforeLaunch();
      const progress = super.launch(request, meanwhile);
      this.fitter?.afterLaunch();
      return progress;
    }

    override stats(): TracerStats {
      return this.fitter ? { ...super.stats(), fitting: this.fitter.stats } : super.stats();
    }

    override close(): void {
      this.fitter?.close();
      super.close();
    }

    async compileKernels(): Promise<void> {
      await this.fitter?.compileAll();
    }
  }
  return { Tracer: Tracer as new (...options: ConstructorParameters<Addon['Tracer']>) => FittedTracer };
}
