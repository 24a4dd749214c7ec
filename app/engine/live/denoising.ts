import { messageOf } from '../../protocol/rpc';
import type { NativeTracer } from '../addon';
import { mostGuideSamples, traceGuides, type GuidedScene, type Guides } from '../denoise-guides';
import { NO_DENOISER, type NoisyImage } from '../denoiser';
import { filmOf, type Steps } from '../film-passes';
import type { Warn } from './engine-events';
import type { Pass } from './pass';

/** Longer than most breaks in a drag, so that guides are seldom traced in vain. */
export const QUIET_MS = 300;
/** Twice the samples are the least that makes a denoised image visibly better. */
const GROWTH = 2;

export type Denoise = (image: NoisyImage, options: { fast: boolean; signal: AbortSignal }) => Promise<Float32Array>;

/** Which film is denoised, and how. */
interface Subject {
  samples: number;
  samplesStarted: number;
  /** At the best quality, and the same for the same film, whatever came before. */
  isFinal: boolean;
}

export interface Denoised extends Subject {
  linear: Float32Array;
}

interface Job extends Subject {
  /** Null if the denoiser failed. */
  outcome: Promise<Denoised | null>;
  /** Null once a save waits for it. */
  cancel: AbortController | null;
}

interface Parts {
  tracer: NativeTracer;
  scene: () => GuidedScene;
  /** Null if there is no denoiser. */
  denoise: Denoise | null;
  warn: Warn;
  now: () => number;
}

const isFinalOf = (subject: Subject | null, { progress }: Pass): boolean =>
  subject !== null && subject.isFinal && subject.samplesStarted === progress.samplesStarted;

/** On the way to the final image, guides cost a quarter of its samples at most, and are traced a few times only. */
function guideSamplesFor({ samples, isFinal }: Subject, most: number): number {
  if (isFinal) return Math.min(samples, most);
  return [most, 64, 16, 4].find((count) => count <= most && 4 * count <= samples) ?? 1;
}

/** Decides when Open Image Denoise runs on the settled image, one job at a time, and keeps its latest result. */
export class Denoising {
  result: Denoised | null = null;
  /** Why there will be no result. */
  problem: string | null;
  private guides: { samples: number; images: Guides } | null = null;
  private job: Job | null = null;
  private quietAt = 0;
  private last = { endedAt: 0, ms: 0 };

  constructor(private readonly parts: Parts) {
    this.problem = parts.denoise ? null : NO_DENOISER;
  }

  /** The denoiser has a low priority, so a tracer on the CPU must leave it room, unless the user is at work. */
  get needsProcessor(): boolean {
    return this.job !== null && this.parts.tracer.device.kind === 'cpu' && this.parts.now() >= this.quietAt;
  }

  /** The user has changed something, and may go on. */
  postpone(): void {
    this.quietAt = this.parts.now() + QUIET_MS;
  }

  /** Ends the job, unless a save waits for it. */
  interrupt(): void {
    if (!this.job?.cancel) return;
    this.job.cancel.abort();
    this.job = null;
  }

  /** The image is another. */
  forget(): void {
    this.interrupt();
    this.result = this.guides = this.job = null;
    this.postpone();
  }

  /** After a failure. */
  tryAgain(): void {
    if (this.parts.denoise) this.problem = null;
  }

  /** Whether a film that gets no more samples has yet to be denoised. */
  owes(pass: Pass): boolean {
    return this.problem === null && !isFinalOf(this.result, pass);
  }

  /** Whether to `start` on this settled film. */
  isDue(pass: Pass, { isFinal, inBackground }: { isFinal: boolean; inBackground: boolean }): boolean {
    const { result, job, last } = this;
    const now = this.parts.now();
    if (!this.owes(pass) || now < this.quietAt) return false;
    // A first result is worth waiting for.
    if (isFinal) return !job || (result !== null && job.cancel !== null && !job.isFinal) || this.isOutdated(job, pass);
    if (job || !result) return !job;
    // Idle time for each unit of work: half of the processors' time, and a quarter in the background.
    const idleShare = inBackground ? 3 : this.parts.tracer.device.kind === 'cpu' ? 1 : 0;
    return pass.progress.samples >= GROWTH * result.samples && now >= last.endedAt + idleShare * last.ms;
  }

  /** Traces guides if they are due, and sets a job going in place of any other. The film must be settled. */
  *start(pass: Pass, budgetMs: number, isFinal: boolean): Steps<Job> {
    const { tracer, scene, now } = this.parts;
    const { view, progress } = pass;
    const subject = { samples: progress.samples, samplesStarted: progress.samplesStarted, isFinal };
    const startedAt = now();
    this.interrupt();
    const samples = guideSamplesFor(subject, mostGuideSamples(scene(), view));
    let { guides } = this;
    if (!guides || (isFinal ? guides.samples !== samples : guides.samples < samples)) {
      guides = { samples, images: yield* pass.aside(traceGuides(tracer, view, { samples, budgetMs })) };
    }
    const cancel = new AbortController();
    const image = { view, film: filmOf(tracer, view), guides: guides.images };
    const outcome = this.run(image, subject, cancel.signal).then((result) => {
      if (this.job !== job) return result;
      this.job = null;
      this.result = result;
      this.last = { endedAt: now(), ms: now() - startedAt };
      return result;
    });
    const job: Job = { ...subject, cancel, outcome };
    this.guides = guides;
    return (this.job = job);
  }

  /** The final image of this settled film, for a save. Once the steps are taken, no edit stops it. */
  *finalImage(pass: Pass, budgetMs: number): Steps<Promise<Denoised | null>> {
    if (!this.owes(pass)) return Promise.resolve(this.result);
    const job = this.job && isFinalOf(this.job, pass) ? this.job : yield* this.start(pass, budgetMs, true);
    job.cancel = null;
    return job.outcome;
  }

  private isOutdated(job: Job, pass: Pass): boolean {
    return job.isFinal && job.cancel !== null && !isFinalOf(job, pass);
  }

  private async run(image: NoisyImage, subject: Subject, signal: AbortSignal): Promise<Denoised | null> {
    try {
      return { ...subject, linear: await this.parts.denoise!(image, { fast: !subject.isFinal, signal }) };
    } catch (error) {
      if (signal.aborted) return null;
      this.problem = messageOf(error);
      this.result = null;
      this.parts.warn('The image cannot be denoised', `${this.problem}\nSwitch the denoiser off and on to try again.`);
      return null;
    }
  }
}
