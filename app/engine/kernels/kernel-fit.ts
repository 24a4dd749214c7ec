import type { KernelFitStats } from '../../document/stats';
import type { KernelControls, KernelShape, SceneKernel } from './kernel-controls';
import type { Build, Choice, KernelStore, Subject } from './kernel-store';
import { isSameShape, ShapeTrial } from './shape-trial';

const BLOCK_SIZES = [64, 128, 256];
/** After so many launches that measured nothing, as during a drag, the trial gives way to the likeliest shape. */
const MOST_BARREN_LAUNCHES = 4;

/** One kernel's way to its best shape for one set of features. */
export class KernelFit {
  /** Why it has no variant, if it should. */
  problem: string | null = null;
  /** Null until its builds are known. The registers of each that is loaded, by its number. */
  private variants: Map<number, number> | null = null;
  private trial: ShapeTrial | null = null;
  private choice: Choice | null = null;
  private wished: KernelShape | null = null;
  private barrenLaunches = MOST_BARREN_LAUNCHES;
  private isCompiling = false;
  private readonly cancel = new AbortController();

  constructor(
    readonly subject: Subject,
    private readonly controls: KernelControls,
    private readonly store: KernelStore,
  ) {
    const builds = store.buildsOf(subject);
    if (builds) this.take(builds);
  }

  get needsCompiling(): boolean {
    return this.variants === null;
  }

  get isFinished(): boolean {
    return this.choice !== null;
  }

  get stats(): KernelFitStats {
    const { choice, subject } = this;
    return {
      name: subject.name,
      state: choice ? 'tuned' : this.trial ? 'measuring' : this.isCompiling ? 'compiling' : 'waiting',
      build: this.likeliest.variant === null ? 'precompiled' : subject.isFused ? 'capped' : 'specialised',
      blockThreads: this.likeliest.blockThreads,
      gain: choice?.gain ?? null,
    };
  }

  /** It never rejects. Without a compiler, the precompiled kernel is still tuned. */
  async compile(precompiledRegisters: number): Promise<void> {
    const { signal } = this.cancel;
    this.isCompiling = true;
    const builds = await this.store.compileBuilds(this.subject, precompiledRegisters, signal).catch((error: Error) => {
      this.problem = error.message;
      return [];
    });
    if (!signal.aborted) this.take(builds);
  }

  /** Follows each launch. A kernel whose block size the user has set is not measured. */
  launched(kernel: SceneKernel, rounds: number, hasUsersSize: boolean): void {
    const { trial } = this;
    if (!trial) return;
    if (hasUsersSize) return this.wish(this.likeliest);
    trial.note(kernel, kernel.ms, rounds);
    this.barrenLaunches = rounds > 0 ? 0 : this.barrenLaunches + 1;
    if (trial.next) return this.wish(this.barrenLaunches < MOST_BARREN_LAUNCHES ? trial.next : this.likeliest);
    const { shape, gain } = trial.winner;
    const choice = { registers: this.registersOf(shape), blockThreads: shape.blockThreads, gain };
    this.store.keepChoice(this.subject, [...this.variants!.values()], choice);
    this.settleOn(choice);
  }

  workChanged(): void {
    this.trial?.restart();
  }

  /** Its last shape stays for as long as it suits the scene, or until another is wished for. */
  close(): void {
    this.cancel.abort();
    for (const variant of this.variants?.keys() ?? []) this.controls.unloadVariant(variant);
  }

  private take(builds: Build[]): void {
    const { name, features, defaultBlockThreads } = this.subject;
    this.variants = new Map();
    for (const { registers, image } of builds) {
      try {
        this.variants.set(
          this.controls.loadVariant({ name, features, image: Buffer.from(image, 'base64') }),
          registers,
        );
      } catch (error) {
        this.problem = (error as Error).message;
      }
    }
    const choice = this.store.choiceOf(this.subject, [...this.variants.values()]);
    if (choice) return this.settleOn(choice);
    const sizes = [...new Set([defaultBlockThreads, ...BLOCK_SIZES])];
    const variants = [null, ...this.variants.keys()];
    this.trial = new ShapeTrial(
      variants.flatMap((variant) => sizes.map((blockThreads) => ({ variant, blockThreads }))),
    );
    this.wish(this.likeliest);
  }

  private settleOn(choice: Choice): void {
    this.trial = null;
    this.choice = choice;
    this.wish(this.likeliest);
  }

  /** The choice, or before there is one, a specialised kernel with the fewest registers. */
  private get likeliest(): KernelShape {
    const { choice, subject } = this;
    const variants = [...(this.variants ?? [])];
    const chosen = variants.findLast(([, registers]) => (choice ? registers === choice.registers : !subject.isFused));
    return { variant: chosen?.[0] ?? null, blockThreads: choice?.blockThreads ?? subject.defaultBlockThreads };
  }

  private registersOf({ variant }: KernelShape): number | null {
    return variant === null ? null : this.variants!.get(variant)!;
  }

  private wish(shape: KernelShape): void {
    if (!this.wished || !isSameShape(shape, this.wished)) this.controls.shapeKernel(this.subject.name, shape);
    this.wished = shape;
  }
}
