import type { NativeTracer } from '../../engine/addon';
import {
  CheckpointError,
  checkpointKey,
  peekCheckpoint,
  restoreCheckpoint,
  writeCheckpoint,
} from '../../engine/checkpoint';
import { messageOf } from '../../protocol/rpc';
import type { EarlyShot } from './early-shot';
import { contentId } from './content-id';
import type { RenderFlags } from './flags';
import { printNote, printWarning } from '../output';
import type { Shot } from './shot';

/** Tracing gets at least so many times as long as writing takes. */
const TRACING_PER_WRITING = 10;

/** Refuses what can be refused before the scene is read. */
export function checkCheckpoint(path: string, { size, spp, sampleRange }: RenderFlags): void {
  const samples = Math.ceil((peekCheckpoint(path, size)?.startedItems ?? 0) / (size.width * size.height));
  if (sampleRange && samples > sampleRange.last + 1)
    throw new Error(`${path} has reached sample ${samples - 1}, which is past the end of --sample-range`);
  if (samples > spp)
    throw new Error(`${path} holds more than the ${spp} samples asked for: give --spp ${samples} or more`);
}

/** The checkpoint file of one render. */
export class RenderCheckpoint {
  private readonly key: string;
  private dueMs = Infinity;
  private savedItems = 0;

  /** Refuses another render's file. */
  constructor(
    private readonly path: string,
    private readonly intervalSeconds: number,
    readonly shot: Shot,
    private readonly now: () => number = () => performance.now(),
  ) {
    const key = checkpointKey(shot.scene, shot.environment, shot.view, contentId);
    this.key = shot.firstSample ? `${key} from ${shot.firstSample}` : key;
    peekCheckpoint(path, shot.view, this.key);
  }

  get isDue(): boolean {
    return this.now() >= this.dueMs;
  }

  /** Returns the sample that the film goes on from. */
  restore(tracer: NativeTracer): number {
    const { view, firstSample = 0 } = this.shot;
    const state = restoreCheckpoint(tracer, this.path, this.key, view);
    this.savedItems = state?.startedItems ?? firstSample * view.width * view.height;
    this.dueMs = this.now() + 1000 * this.intervalSeconds;
    if (this.samples > firstSample) printNote(`Going on from ${this.describe()}`);
    return this.samples;
  }

  /** The film must be settled. A full disk is no reason to give up the render, so a failure only warns. */
  save(tracer: NativeTracer): void {
    const start = this.now();
    const { startedItems } = tracer.filmState();
    try {
      if (startedItems > this.savedItems) writeCheckpoint(tracer, this.path, this.key, this.shot.view);
      this.savedItems = startedItems;
    } catch (error) {
      printWarning(messageOf(error));
    }
    const end = this.now();
    this.dueMs = end + Math.max(1000 * this.intervalSeconds, TRACING_PER_WRITING * (end - start));
  }

  describe(): string {
    return `${Number((this.samples - (this.shot.firstSample ?? 0)).toFixed(2))} samples in ${this.path}`;
  }

  private get samples(): number {
    return this.savedItems / (this.shot.view.width * this.shot.view.height);
  }
}

/** The checkpoint of `shot`, or else that of the same command in an earlier release. */
export async function openRenderCheckpoint(
  path: string,
  seconds: number,
  shot: Shot,
  earlier: AsyncIterable<EarlyShot>,
): Promise<RenderCheckpoint> {
  const open = (tried: Shot): RenderCheckpoint | CheckpointError => {
    try {
      return new RenderCheckpoint(path, seconds, tried);
    } catch (error) {
      if (error instanceof CheckpointError && error.reason === 'otherRender') return error;
      throw error;
    }
  };
  const present = open(shot);
  if (present instanceof RenderCheckpoint) return present;
  for await (const early of earlier) {
    const checkpoint = open(early.shot);
    if (!(checkpoint instanceof RenderCheckpoint)) continue;
    printNote(`${path} was begun with ${early.difference}, so the render goes on that way.`);
    return checkpoint;
  }
  throw present;
}
