import { fileExtension } from '../../document/file-kinds';
import type { LaunchRequest, NativeTracer } from '../../engine/addon';
import { meterExposure } from '../../engine/exposure';
import { isLightOutput } from '../../engine/film-passes';
import { skipToSample } from '../../engine/film-sums';
import { SceneSync } from '../../engine/scene-sync';
import { prepareKernels, type KernelChoice } from '../kernel-choice';
import { printNote } from '../output';
import { withProgress } from '../progress-bar';
import { describeHostMemory } from '../render-notes';
import type { RenderCheckpoint } from './checkpoint';
import type { RenderFlags } from './flags';
import { trace, traceWithCheckpoint } from './loop';
import { filmOutput } from './outputs';
import type { Shot } from './shot';

/** A merged job may be saved as a picture, so its first part is metered too. */
export function needsMetering({ exposure, reference, aov, out, sampleRange }: RenderFlags): boolean {
  if (exposure !== undefined || reference || !isLightOutput(filmOutput(aov))) return false;
  return sampleRange ? sampleRange.first === 0 : fileExtension(out) !== 'exr';
}

/** A tracer that shows one shot after another, and keeps the meshes and textures that they share. */
export class Stage {
  private readonly sync: SceneSync;
  private shown: Shot | undefined;

  constructor(
    readonly tracer: NativeTracer,
    private readonly launchMs: number | undefined,
    private readonly kernels: KernelChoice,
  ) {
    this.sync = new SceneSync(tracer);
  }

  /** The exposure, in stops. */
  async meter(shot: Shot): Promise<number> {
    await this.show(shot);
    const { view } = shot;
    return meterExposure(this.tracer, { ...view, roomForPixels: view.width * view.height });
  }

  async fillFilm(shot: Shot, request: LaunchRequest, checkpoint: RenderCheckpoint | null): Promise<void> {
    const { tracer } = this;
    const { view, firstSample = 0 } = shot;
    await this.show(shot);
    tracer.setView(view);
    await prepareKernels(tracer, this.kernels);
    skipToSample(tracer, view, firstSample);
    const before = tracer.stats().memory;
    if (before.hostBytes > 0) printNote(describeHostMemory(before));
    await (checkpoint ? traceWithCheckpoint(tracer, request, checkpoint) : trace(tracer, request, firstSample));
    const after = tracer.stats().memory;
    if (after.hostBytes > 0 && before.hostBytes === 0) printNote(describeHostMemory(after));
  }

  private async show(shot: Shot): Promise<void> {
    if (shot === this.shown) return;
    await withProgress((bar) =>
      this.sync.show(shot.scene, shot.environment, {
        afresh: true,
        launchMs: this.launchMs,
        onProgress: (done) => bar.update('Building trees', done),
      }),
    );
    this.shown = shot;
  }
}
