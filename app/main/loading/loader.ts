import type { DocumentModel } from '../../document/document';
import type { MapRequest } from '../../document/edits/edited-materials';
import type { ImportedFiles } from '../../document/edits/edited-scene';
import { strayEdits, strayEditsText } from '../../document/edits/stray-edits';
import type { Scene } from '../../document/scene';
import { FileError, messageOf } from '../../protocol/rpc';
import type { Loading } from '../../protocol/window-state';
import type { EngineSupervisor } from '../children/engine-supervisor';
import type { MissingFile } from '../opening/missing-files';
import { fileNameOf, nameOfAll } from '../state/file-names';
import { savedOfNewModel } from '../state/snapshot';
import { markOpened, type MainStore } from '../state/store';
import { importFiles, type Importer } from './import-files';
import { LoadImporters, stopImporter } from './load-importers';
import { LoadNotices } from './load-notices';
import { LoadProgress } from './load-progress';
import { Showing } from './showing';
import { ShutterKeeper } from './shutter-keeper';
import { Stage, type Imported, type ViewOptions } from './stage';
import { newcomers, viewChangeOf } from './view-change';

/** A change of the document's files. What it does not name stays. */
export interface Load extends Pick<ViewOptions, 'edit'> {
  /** Called when the load's turn comes. Giving back the same list changes nothing. */
  models?: (current: DocumentModel[]) => DocumentModel[];
  /** The first of these that no model uses as a texture becomes the light. */
  lights?: string[];
  /** Opening cancels all earlier work on models. Changes that wait for their turn become one load. Motion gives way to all. */
  kind?: 'open' | 'add' | 'change' | 'search' | 'edit' | 'reload' | 'export' | 'motion';
  shutterSeconds?: number;
  /** The user's images to read. One that cannot be is only a warning, and so is the light if `isLightOptional`. */
  maps?: MapRequest[];
  isLightOptional?: boolean;
  keepsExposure?: boolean;
  /** Throws to refuse what has been imported. */
  check?: (before: Scene, after: Scene) => void;
  onShown?: (files: ImportedFiles) => void;
}

/** What other long work gets while no load may run. */
export interface Turn {
  signal: AbortSignal;
  importer: () => Importer;
  onProgress: (progress: Omit<Loading, 'name'>) => void;
}

interface Job {
  load: Load;
  cancel: AbortController;
}

const MOST_PROBLEMS = 8;

const sharesImporter = ({ kind }: Load): boolean => kind === 'change' || kind === 'motion';

/** Takes files from disk to the screen, one load at a time. Each ends whole, or with all as it was before. */
export class Loader {
  readonly notices: LoadNotices;
  private readonly stage: Stage;
  private readonly importers: LoadImporters;
  private readonly shutter: ShutterKeeper;
  /** The first is running, or about to. */
  private readonly jobs: Job[] = [];
  private queue = Promise.resolve();
  private isClosed = false;
  private failure: { load: Load; missing: MissingFile; noticeId: number } | null = null;

  constructor(
    private readonly store: MainStore,
    supervisor: EngineSupervisor,
    private readonly spawnImporter: () => Importer,
  ) {
    this.stage = new Stage(store, supervisor);
    this.importers = new LoadImporters(spawnImporter);
    this.notices = new LoadNotices(store);
    this.shutter = new ShutterKeeper(store, () => this.loadMotion());
  }

  /** Resolves when the load has ended. Never rejects: a failure becomes a notice. */
  load(load: Load): Promise<void> {
    for (const { load: earlier, cancel } of this.jobs) {
      const isReplaced = earlier.models || earlier.kind ? load.kind === 'open' : load.lights?.length;
      if (isReplaced && earlier.kind !== 'export') cancel.abort();
    }
    // The running change goes on, or a long drag of the time slider would show nothing.
    const waiting = this.jobs.slice(1).at(-1);
    if (load.kind === 'change' && waiting?.load.kind === 'change' && !waiting.cancel.signal.aborted) {
      const [first, second] = [waiting.load.models!, load.models!];
      waiting.load = { kind: 'change', models: (current) => second(first(current)) };
      return this.queue;
    }
    return this.enqueue(load, (job) => this.run(job.load, job.cancel.signal));
  }

  /** Runs an export under the loading card. Loads wait for it, and only `cancel` stops it. */
  async takeTurn(name: string, work: (turn: Turn) => Promise<void>): Promise<void> {
    let outcome = Promise.resolve();
    await this.enqueue({ kind: 'export' }, async ({ cancel: { signal } }) => {
      let importer: Importer | undefined;
      const stop = () => importer && stopImporter(importer);
      const onProgress: Turn['onProgress'] = (progress) =>
        signal.aborted || this.store.setState({ loading: { name, isExport: true, ...progress } });
      onProgress({ stage: 'Starting', fraction: 0 });
      signal.addEventListener('abort', stop);
      outcome = work({ signal, onProgress, importer: () => (importer ??= this.spawnImporter()) });
      await outcome.then(stop, stop);
    });
    return outcome;
  }

  /** Resolves once the loads that have been asked for so far have ended. Motion is not waited for: it comes later. */
  settled(): Promise<void> {
    if (this.jobs.some(({ load }) => load.kind === 'motion')) this.shutter.loadEnded();
    this.dropMotion();
    return this.queue;
  }

  private loadMotion(): void {
    // The last of any other loads asks again when it ends.
    if (this.jobs.some(({ load }) => load.kind !== 'motion')) return;
    this.dropMotion();
    const shutterSeconds = this.shutter.dueSeconds;
    if (shutterSeconds !== null) void this.load({ kind: 'motion', shutterSeconds, models: (current) => [...current] });
  }

  private dropMotion(): void {
    for (const { load, cancel } of this.jobs) if (load.kind === 'motion') cancel.abort();
  }

  private enqueue(load: Load, run: (job: Job) => Promise<void>): Promise<void> {
    const job = { load, cancel: new AbortController() };
    this.dropMotion();
    if (this.jobs.length === 0) this.importers.loadComes(sharesImporter(load));
    this.jobs.push(job);
    return (this.queue = this.queue.then(async () => {
      if (!job.cancel.signal.aborted) await run(job);
      this.jobs.shift();
      if (this.jobs.length === 0) this.importers.noLoadWaits();
      else this.importers.loadComes(sharesImporter(this.jobs[0].load));
      if (this.jobs.length === 0) this.store.setState({ loading: null });
      if (load.kind !== 'motion') this.shutter.loadEnded();
    }));
  }

  /** Opens the document's own files, unless something is on screen or on its way. */
  async openIfEmpty(): Promise<void> {
    if (!this.isClosed && !this.store.getState().content && this.jobs.length === 0) await this.load({});
  }

  cancel(): void {
    for (const job of this.jobs) job.cancel.abort();
    this.store.setState({ loading: null });
  }

  /** Cancels all loads, and opens nothing in their place. */
  close(): void {
    this.isClosed = true;
    this.cancel();
  }

  /** The load that failed for want of a side file, for as long as its notice shows. */
  failedLoad(): { load: Load; missing: MissingFile } | null {
    return this.store.getState().notices.some(({ id }) => id === this.failure?.noticeId) ? this.failure : null;
  }

  private async run(load: Load, signal: AbortSignal): Promise<void> {
    const shown = this.store.getState();
    const before = shown.content ? shown.document.models : [];
    const models = load.models?.(shown.document.models) ?? shown.document.models;
    const { lights = [], maps = [], kind, edit, isLightOptional, shutterSeconds } = load;
    if (models === before && lights.length + maps.length === 0) return;

    const arrivals = newcomers(before, models);
    const changed = models.filter((model) => !before.includes(model));
    const name = nameOfAll(
      models === before
        ? [...new Set([...lights.slice(0, 1), ...maps.map(({ path }) => path)])]
        : (changed.length > 0 ? changed : models).map(({ path }) => path),
    );
    const progress = new LoadProgress(this.store, signal);
    const meter = !load.keepsExposure && (arrivals.length === models.length || lights.length > 0);
    const options = { view: viewChangeOf(before, models), meter, edit, startsEngine: shown.engine.phase === 'stopped' };
    const showing = new Showing(this.store, this.stage, options, signal);
    // A model that is on screen already would only lose its textures for a while.
    const onPreview = (preview: Imported) => arrivals.length > 0 && showing.preview(preview);
    try {
      const problems: string[] = [];
      const isOpening = kind === 'open' || !shown.content;
      const onProblem = (text: string) => problems.push(text);
      const plan = { shown, models, lights, isLightOptional, maps, isOpening, name, progress, onPreview, onProblem };
      const imported = await this.importers.use(signal, sharesImporter(load), (importer) =>
        importFiles(importer, { ...plan, shutterSeconds }),
      );
      if (shown.content) load.check?.(shown.content.scene, imported.scene);
      const opened = await showing.finish(imported, progress.begin('engine', name));
      if (isOpening) markOpened(this.store, opened, edit ? opened : savedOfNewModel(opened, shown));

      const { scene, light } = imported;
      // Falling back to the document's own files leaves the reason for that on screen.
      if (sharesImporter(load) ? arrivals.length > 0 : (load.models ?? load.lights ?? load.maps)) this.notices.clear();
      load.onShown?.(imported);
      if (problems.length > 0)
        this.notices.say('warning', 'Some files cannot be read', problems.slice(0, MOST_PROBLEMS).join('\n'));
      const strays =
        (kind === 'open' || kind === 'reload') &&
        strayEditsText(strayEdits(imported, this.store.getState().document.edits));
      if (strays) this.notices.say('warning', 'Some edits have lost their object', strays);
      if (load.kind === 'search') return this.notices.searched(shown.content?.scene, scene);
      const places = arrivals.map((model) => imported.models.indexOf(model));
      this.notices.opened(name, scene, places, light.map === shown.content?.environmentMap ? [] : light.warnings);
    } catch (error) {
      if (!signal.aborted) this.failed(load, models, progress.name, error);
      await showing.abandon();
    }
  }

  private failed(load: Load, models: DocumentModel[], name: string, error: unknown): void {
    const file = error instanceof FileError ? error.file : undefined;
    if (load.kind === 'reload') {
      const detail = `${messageOf(error).replace(/\.?$/, '.')}\nThe last good scene stays, and the next save is tried again.`;
      const offers = load.check && !file ? [{ label: 'Show it anyway', command: 'reload' as const }] : undefined;
      return void this.notices.say(
        'warning',
        `${file ? fileNameOf(file.path) : name} was not reloaded`,
        detail,
        undefined,
        offers,
      );
    }
    if (load.kind === 'motion') return void this.notices.say('warning', `Cannot blur ${name}`, messageOf(error));
    const model = models.findLast(({ path }) => path === file?.path);
    const missing = model && file?.missingFile && { name: file.missingFile, modelId: model.id, modelPath: model.path };
    const title = `Cannot open ${file ? fileNameOf(file.path) : name}`;
    const noticeId = this.notices.say('error', title, messageOf(error), missing ? 'failed-load' : undefined);
    if (missing) this.failure = { load, missing, noticeId };
  }
}
