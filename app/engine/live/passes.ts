import type { Look } from '../../document/look';
import type { Spin } from '../../document/motion-spin';
import type { LiveView } from '../../protocol/live-view';
import type { NativeTracer } from '../addon';
import { isWorthKeeping, type FilmKeeper } from './film-keeper';
import { Pass } from './pass';
import { finerDivisor, STALLED_MS, type ResolutionPolicy } from './resolution-policy';
import { isSameFilm, tracerView } from './tracer-view';

/** In a scene so slow that its paths take longer to end, the last checkpoint must do. */
const SETTLING_MS = 1000;

const asBeauty = (view: LiveView): LiveView => ({ ...view, output: 'beauty' });

/**
 * Chooses what the film holds. Each edit raises the generation, and a generation is traced in passes: a quick preview,
 * then, once the view rests, finer ones up to full resolution. An image that the checkpoint holds goes on from there.
 */
export class Passes {
  current: Pass | null = null;
  private generation = 0;
  private count = 0;

  constructor(
    private readonly parts: { tracer: NativeTracer; light: (look: Look, spin?: Spin) => void; now: () => number },
    private readonly policy: ResolutionPolicy,
    private readonly keeper: FilmKeeper,
  ) {}

  edited(): void {
    this.generation++;
  }

  filmCleared(): void {
    this.edited();
    this.current = null;
  }

  isStale(pass: Pass): boolean {
    return pass.generation !== this.generation;
  }

  /** Lets the paths in flight end, and writes the checkpoint. */
  putAway(launchMs: number): void {
    const pass = this.current;
    if (!pass || !isWorthKeeping(pass)) return;
    const deadline = this.parts.now() + SETTLING_MS;
    while (!pass.progress.settled && this.parts.now() < deadline) pass.launch(launchMs, 0);
    this.keeper.keep(pass);
  }

  /** Starts from the checkpoint of another engine. Gives its samples, or 0 if it is of another image. */
  resume(view: LiveView): number {
    const pass = this.restored(asBeauty(view));
    if (view.output !== 'beauty') this.edited();
    return pass?.progress.samples ?? 0;
  }

  choose(view: LiveView, launchMs: number): Pass {
    const { current: pass, policy } = this;
    if (!pass) return this.first(view);
    if (pass.isPreview && !pass.shown) {
      // The one stale work that goes on. If each move dropped the preview before it, a long drag would show nothing.
      if (pass.tracedMs <= STALLED_MS) return pass;
      policy.frameTook(pass.tracedMs);
      return policy.divisor === pass.divisor ? pass : this.first(view);
    }
    if (this.isStale(pass)) {
      // Only another output has replaced it, so it will be wanted again.
      if (view.output !== 'beauty' && isSameFilm(pass.view, tracerView(asBeauty(view)))) this.putAway(launchMs);
      return this.first(view);
    }
    if (pass.divisor > 1 && pass.shown && policy.msUntilRest() === 0) {
      return this.start(view, finerDivisor(pass.divisor), { isPreview: false });
    }
    return pass;
  }

  private first(view: LiveView): Pass {
    const restored = this.keeper.mayHold(tracerView(view)) && this.restored(view);
    return restored || this.start(view, this.policy.divisor, { isPreview: true });
  }

  private restored(view: LiveView): Pass | null {
    if (!this.keeper.restore(this.start(view, 1, { isPreview: false }))) this.current = null;
    return this.current;
  }

  private start(live: LiveView, divisor: number, { isPreview }: { isPreview: boolean }): Pass {
    const { tracer, light, now } = this.parts;
    // Only here, so a drag of a light or an object costs one update for each preview.
    light(live.look, live.spin);
    const origin = { id: this.count++, generation: this.generation, divisor, isPreview, region: live.region };
    return (this.current = new Pass(tracer, now, { ...origin, view: tracerView(live, divisor) }));
  }
}
