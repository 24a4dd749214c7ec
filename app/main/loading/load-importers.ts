import type { Importer } from './import-files';

/** Longer than the gaps between the poses of an animation that plays. */
const IDLE_MS = 600;

export const stopImporter = (importer: Importer): void => importer.kill(new Error('The import was stopped.'));

/**
 * Each load has a process of its own, which gives its memory back and cannot harm the next. Only a run of changes,
 * such as a drag of the time slider, shares one, since starting it would take most of each step.
 */
export class LoadImporters {
  private idle: Importer | null = null;
  private retiring: NodeJS.Timeout | undefined;

  constructor(private readonly spawn: () => Importer) {}

  /** With `isShared`, an importer that has done its work well waits for the next load. */
  async use<T>(signal: AbortSignal, isShared: boolean, work: (importer: Importer) => Promise<T>): Promise<T> {
    const importer = this.idle ?? this.spawn();
    this.idle = null;
    const stop = () => stopImporter(importer);
    signal.addEventListener('abort', stop);
    try {
      const result = await work(importer);
      if (isShared) this.idle = importer;
      return result;
    } finally {
      signal.removeEventListener('abort', stop);
      if (!this.idle) stop();
    }
  }

  /** The waiting importer stays only for a load that shares it. */
  loadComes(isShared: boolean): void {
    clearTimeout(this.retiring);
    if (!isShared || this.idle?.ended.aborted) this.retire();
  }

  noLoadWaits(): void {
    this.retiring = setTimeout(() => this.retire(), IDLE_MS).unref();
  }

  private retire(): void {
    if (this.idle) stopImporter(this.idle);
    this.idle = null;
  }
}
