import type { KernelShape } from './kernel-controls';

/** Rounds differ by a tenth or so with the part of the image that they start, and so many even that out. */
const LEAST_ROUNDS = 96;
/** Taking turns evens out a card that warms up, or a film that thins out. */
const LEAST_TURNS = 3;
/** Each departure from the usual shape must gain this much, which is about the noise of a measurement. */
const LEAST_GAIN = 0.01;

export const isSameShape = (a: KernelShape, b: KernelShape): boolean =>
  a.variant === b.variant && a.blockThreads === b.blockThreads;

/** Finds a kernel's quickest shape. The shapes take turns, a launch each, at the render that is under way anyway. */
export class ShapeTrial {
  private entries: { shape: KernelShape; ms: number; rounds: number; turns: number }[] = [];

  /** The first shape is the usual one. */
  constructor(private readonly shapes: KernelShape[]) {
    this.restart();
  }

  /** For when the work has changed, so that earlier times no longer compare. */
  restart(): void {
    this.entries = this.shapes.map((shape) => ({ shape, ms: 0, rounds: 0, turns: 0 }));
  }

  note(shape: KernelShape, ms: number, rounds: number): void {
    const entry = this.entries.find((each) => isSameShape(each.shape, shape));
    if (!entry || rounds === 0) return;
    entry.ms += ms;
    entry.rounds += rounds;
    entry.turns++;
  }

  /** The shape whose turn it is, or null once all have been measured. */
  get next(): KernelShape | null {
    const wanting = this.entries.filter(({ rounds, turns }) => rounds < LEAST_ROUNDS || turns < LEAST_TURNS);
    return wanting.sort((a, b) => a.turns - b.turns)[0]?.shape ?? null;
  }

  /** `gain` is how much quicker it is than the usual shape: 0.25 for five rounds in the time of four. */
  get winner(): { shape: KernelShape; gain: number } {
    const [usual] = this.shapes;
    const scored = this.entries.map(({ shape, ms, rounds }) => {
      const departures = Number(shape.variant !== usual.variant) + Number(shape.blockThreads !== usual.blockThreads);
      return { shape, msPerRound: ms / rounds, score: (ms / rounds) * (1 + LEAST_GAIN * departures) };
    });
    const best = scored.reduce((a, b) => (b.score < a.score ? b : a));
    return { shape: best.shape, gain: scored[0].msPerRound / best.msPerRound - 1 };
  }
}
