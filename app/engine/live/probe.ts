import { WHOLE_PICTURE, type Place } from '../../document/projection';
import type { Probed } from '../../protocol/child-calls';
import type { NativeTracer } from '../addon';
import { filmOf } from '../film-passes';
import type { Denoised } from './denoising';
import type { Pass } from './pass';

/** Reading a whole film takes the tracer's time, so a moving pointer gets by with one this old. */
const FRESH_MS = 400;

/** Reads single pixels of the image. */
export class Probe {
  private copy: { pass: Pass; linear: Float32Array; samplesStarted: number; readAt: number } | null = null;

  constructor(private readonly parts: { tracer: NativeTracer; now: () => number }) {}

  /** `holdsFilm`: the tracer's film is that of `pass` just now. Null until it has a sample, and outside its region. */
  at(place: Place, pass: Pass | null, holdsFilm: boolean, denoised: Denoised | null): Probed | null {
    if (!pass || pass.progress.samples === 0) return null;
    const { x: left, y: top, width, height } = pass.region ?? WHOLE_PICTURE;
    const [x, y] = [((place.x - left) / width) * pass.view.width, ((place.y - top) / height) * pass.view.height];
    if (Math.min(x, y) < 0 || x >= pass.view.width || y >= pass.view.height) return null;
    const image = denoised && pass.shown?.denoised === denoised ? denoised : this.copyOf(pass, holdsFilm);
    const at = 4 * (Math.floor(y) * pass.view.width + Math.floor(x));
    return image && { linear: [...image.linear.subarray(at, at + 4)], samples: Math.floor(image.samplesStarted) };
  }

  private copyOf(pass: Pass, holdsFilm: boolean): Probe['copy'] {
    const { tracer, now } = this.parts;
    const { samplesStarted } = pass.progress;
    if (this.copy?.pass !== pass) this.copy = null;
    const isOld = !this.copy || (this.copy.samplesStarted !== samplesStarted && now() > this.copy.readAt + FRESH_MS);
    if (isOld && holdsFilm) this.copy = { pass, linear: filmOf(tracer, pass.view), samplesStarted, readAt: now() };
    return this.copy;
  }
}
