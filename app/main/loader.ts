import type { DocumentModel } from '../document/document';
import { FileError, messageOf } from '../protocol/rpc';
import type { EngineSupervisor } from './engine-supervisor';
import { importFiles, type Importer } from './import-files';
import { LoadNotices } from './load-notices';
import { LoadProgress } from './load-progress';
import type { MissingFile } from './missing-files';
import { fileNameOf, nameOfAll } from './scene-summary';
import { Showing } from './showing';
import { Stage, type Imported } from './stage';
import type { MainStore } from './store';
import { newcomers, viewChangeOf } from './view-change';

/** A change of the document's files. What it does not name stays. */
export interface Load {
  /** Called when the load's turn comes. Giving back the same list changes nothing. */
  models?: (current: DocumentModel[]) => DocumentModel[];
  /** The first of these that no model uses as a texture becomes the light. */
  lights?: string[];
  /** Opening cancels all earlier work on models. Changes that wait for their turn become one load. */
  kind?: 'open' | 'add' | 'change' | 'search';
}

interface Job {
  load: Load;
  cancel: AbortController;
}

const stopImporter = (importer: Importer): void => importer.kill(new Error('The import was stopped.'));

/** Takes files from disk to the screen, one load at a time. Each ends whole, or with all as it was before. */
export class Loader {
  readonly notices: LoadNotices;
  private readonly stage: Stage;
  /** The first is running, or about to. */
  private readonly jobs: Job[] = [];
  private queue = Promise.resolve();
  private idleImporter: Importer | null = null;
  private failure: { load: Load; missing: MissingFile; noticeId: number } | null = null;

  constructor(
    private readonly store: MainStore,
    supervisor: EngineSupervisor,
    private readonly spawnImporter: () => Importer,
  ) {
    this.stage = new Stage(store, supervisor);
    this.notices = new LoadNotices(store);
  }

  /** Resolves when the load has ended. Never rejects: a failure becomes a notice. */
  load(load: Load): Promise<void> {
    for (const { load: earlier, cancel } of this.jobs) {
      if (earlier.models ? load.kind === 'open' : load.lights?.length) cancel.abort();
    }
    // The running change goes on, or a long drag of the time slider would show nothing.
    const waiting = this.jobs.slice(1).at(-1);
    if (load.kind === 'change' && waiting?.load.kind === 'change' && !waiting.cancel.signal.aborted) {
      const [first, second] = [waiting.load.models!, load.models!];
      waiting.load = { kind: 'change', models: (current) => second(first(current)) };
      return this.queue;
    }
    const job = { load, cancel: new AbortController() };
    this.jobs.push(job);
    return (this.queue = this.queue.then(async () => {
      if (!job.cancel.signal.aborted) await this.run(job.load, job.cancel.signal);
      this.jobs.shift();
      if (this.idleImporter && this.jobs[0]?.load.kind !== 'change') {
        stopImporter(this.idleImporter);
        this.idleImporter = null;
      }
      if (this.jobs.length === 0) this.store.setState({ loading: null });
    }));
  }

  /** Opens the document's own files, unless something is on screen or on its way. */
  async openIfEmpty(): Promise<void> {
    if (!this.store.getState().content && this.jobs.length === 0) await this.load({});
  }

  cancel(): void {
    for (const job of this.jobs) job.cancel.abort();
    this.store.setState({ loading: null });
  }

  /** The load that failed for want of a side file, for as long as its notice shows. */
  failedLoad(): { load: Load; missing: MissingFile } | null {
    return this.store.getState().notices.some(({ id }) => id === this.failure?.noticeId) ? this.failure : null;
  }

  private async run(load: Load, signal: AbortSignal): Promise<void> {
    const shown = this.store.getState();
    const before = shown.content ? shown.document.models : [];
    const models = load.models?.(shown.document.models) ?? shown.document.models;
    const lights = load.lights ?? [];
    if (models === before && lights.length === 0) return;

    const arrivals = newcomers(before, models);
    const changed = models.filter((model) => !before.includes(model));
    const name = nameOfAll(
      models === before ? [lights[0]] : (changed.length > 0 ? changed : models).map(({ path }) => path),
    );
    const progress = new LoadProgress(this.store, signal);
    const meter = arrivals.length === models.length || lights.length > 0;
    const options = { view: viewChangeOf(before, models), meter, startsEngine: shown.engine.phase === 'stopped' };
    const showing = new Showing(this.store, this.stage, options, signal);
    // A model that is on screen already would only lose its textures for a while.
    const onPreview = (preview: Imported) => arrivals.length > 0 && showing.preview(preview);
    try {
      const plan = { shown, models, lights, name, progress, onPreview };
      const imported = await this.withImporter(signal, (importer) => importFiles(importer, plan));
      await showing.finish(imported, progress.begin('engine', name));

      const { scene, light } = imported;
      // Falling back to the document's own files leaves the reason for that on screen.
      if (load.kind === 'change' ? arrivals.length > 0 : (load.models ?? load.lights)) this.notices.clear();
      if (load.kind === 'search') return this.notices.searched(shown.content?.scene, scene);
      const places = arrivals.map((model) => imported.models.indexOf(model));
      this.notices.opened(name, scene, places, light.map === shown.content?.environmentMap ? [] : light.warnings);
    } catch (error) {
      if (!signal.aborted) this.failed(load, models, progress.name, error);
      await showing.abandon();
    }
  }

  /**
   * Each load has a process of its own, which gives its memory back and cannot harm the next. Only a run of changes,
   * such as a drag of the time slider, shares one, since starting it would take most of each step.
   */
  private async withImporter<T>(signal: AbortSignal, work: (importer: Importer) => Promise<T>): Promise<T> {
    const importer = this.idleImporter ?? this.spawnImporter();
    this.idleImporter = null;
    const stop = () => stopImporter(importer);
    signal.addEventListener('abort', stop);
    try {
      const result = await work(importer);
      if (this.jobs[0].load.kind === 'change') this.idleImporter = importer;
      return result;
    } finally {
      signal.removeEventListener('abort', stop);
      if (!this.idleImporter) stop();
    }
  }

  private failed(load: Load, models: DocumentModel[], name: string, error: unknown): void {
    const file = error instanceof FileError ? error.file : undefined;
    const model = models.findLast(({ path }) => path === file?.path);
    const missing = model && file?.missingFile && { name: file.missingFile, modelId: model.id, modelPath: model.path };
    const title = `Cannot open ${file ? fileNameOf(file.path) : name}`;
    const noticeId = this.notices.say('error', title, messageOf(error), missing ? 'failed-load' : undefined);
    if (missing) this.failure = { load, missing, noticeId };
  }
}
