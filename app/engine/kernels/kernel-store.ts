import type { DeviceInfo } from '../../document/stats';
import type { Compile } from './compile-variant';
import { digestOf, type KernelCache } from './kernel-cache';
import type { SceneKernel, VariantSources } from './kernel-controls';
import { compileUnderCaps } from './register-caps';

/** Raise it when the compiler's options or the form of an entry change. */
const FORMAT = 1;

export type Subject = Pick<SceneKernel, 'name' | 'type' | 'isFused' | 'defaultBlockThreads'> & { features: number };

export interface Build {
  registers: number;
  /** A cubin, in base 64. */
  image: string;
}

export interface Choice {
  /** Of one of the builds. Null for the precompiled kernel. */
  registers: number | null;
  blockThreads: number;
  gain: number;
}

/** What is known of kernels on one card: their builds, and the shapes that measured best. */
export class KernelStore {
  private readonly sourceKey: string;

  constructor(
    private readonly cache: KernelCache,
    private readonly compile: Compile,
    private readonly device: Pick<DeviceInfo, 'arch' | 'name'>,
    { version, files }: VariantSources,
  ) {
    this.sourceKey = `${FORMAT} ${version} ${digestOf(files)} ${device.arch}`;
  }

  /** From the most registers to the fewest. Null if it has not been compiled. */
  buildsOf(subject: Subject): Build[] | null {
    return this.cache.read<Build[]>(this.keyOf(subject, 'builds'));
  }

  async compileBuilds(subject: Subject, precompiledRegisters: number, signal: AbortSignal): Promise<Build[]> {
    const { type, isFused, features } = subject;
    const request = { type, isFused, features, arch: this.device.arch };
    const variants = await compileUnderCaps(this.compile, request, precompiledRegisters, signal);
    const builds = variants.map(({ registers, image }) => ({ registers, image: image.toString('base64') }));
    this.cache.write(this.keyOf(subject, 'builds'), builds);
    return builds;
  }

  /** A choice holds among the builds that it was made from, named by their registers. */
  choiceOf(subject: Subject, among: number[]): Choice | null {
    return this.cache.read<Choice>(this.choiceKeyOf(subject, among));
  }

  keepChoice(subject: Subject, among: number[], choice: Choice): void {
    this.cache.write(this.choiceKeyOf(subject, among), choice);
  }

  private choiceKeyOf(subject: Subject, among: number[]): string {
    const measured = among.length > 0 ? subject : { ...subject, features: 0 };
    return this.keyOf(measured, `choice on ${this.device.name} among [${among.join()}]`);
  }

  private keyOf({ type, features }: Subject, what: string): string {
    return `${this.sourceKey} ${type} ${features} ${what}`;
  }
}
