import { basename } from 'node:path';
import { ENVIRONMENT_EXTENSIONS, fileKind, SCENE_EXTENSIONS } from '../document/file-kinds';
import { initialCamera } from '../document/framing';
import type { Content, ImporterCalls } from '../protocol/child-calls';
import { messageOf, type ProgressListener } from '../protocol/rpc';
import type { Notice } from '../protocol/window-state';
import type { Child } from './child';
import { chooseFiles, modelsInFolders, type FileChoice } from './choose-files';
import { ignoreExit, type Engine } from './engine-supervisor';
import { dismissNotice, notify } from './notices';
import { aspectOf, liveViewOf, type MainStore } from './store';

interface Job {
  files: FileChoice;
  cancel: AbortController;
}

interface Imported extends Omit<Content, 'id'> {
  environmentWarnings: string[];
}

const listOf = (extensions: readonly string[]) =>
  new Intl.ListFormat('en', { type: 'disjunction' }).format(extensions.map((extension) => `.${extension}`));
const KNOWN_FILES = `Tessera opens models from ${listOf(SCENE_EXTENSIONS)} files, and light from ${listOf(ENVIRONMENT_EXTENSIONS)} files.`;
const ITEMS_IN_NOTICE = 3;

/** The parts of a load: what each says at first, and the stretch of the progress bar that it fills. */
const PARTS = {
  model: { stage: 'Reading', from: 0, to: 0.7 },
  environment: { stage: 'Reading', from: 0.7, to: 0.8 },
  engine: { stage: 'Preparing', from: 0.8, to: 1 },
};

/** Announces work on a file, and returns the listener for its progress. */
type WorkOn = (path: string, part: keyof typeof PARTS) => ProgressListener;

function cachedFilesOf({ scene, environmentMap }: Partial<Content>): string[] {
  return [...(scene?.meshes ?? []), ...(scene?.textures ?? []), ...(environmentMap ? [environmentMap] : [])].map(
    ({ file }) => file,
  );
}

/** Takes files from disk to the screen. The document changes only once the engine holds them, all or nothing. */
export class Loader {
  private readonly jobs = new Set<Job>();
  private queue = Promise.resolve();
  private lastContentId = 0;
  /** What earlier loads said, which a load that succeeds makes stale. */
  private noticeIds: number[] = [];

  constructor(
    private readonly store: MainStore,
    private readonly engine: () => Promise<Engine>,
    private readonly spawnImporter: () => Child<ImporterCalls>,
  ) {}

  /** Opens what the user gave. Never rejects: a failure becomes a notice. */
  async openPaths(paths: string[]): Promise<void> {
    const hasModel = paths.some((path) => fileKind(path) === 'scene');
    const { files, skipped } = chooseFiles(hasModel ? paths : [...paths, ...(await modelsInFolders(paths))]);
    if (!files.model && !files.environment) {
      return this.say('error', `Cannot open ${basename(paths[0])}`, KNOWN_FILES);
    }
    if (skipped.length > 0) {
      const names = skipped.slice(0, ITEMS_IN_NOTICE).map((path) => basename(path));
      const rest = skipped.length > names.length ? ` and ${skipped.length - names.length} more` : '';
      notify(this.store, 'warning', 'One model and one light open at a time', `Left out: ${names.join(', ')}${rest}`);
    }
    await this.open(files);
  }

  /** A model cancels a model that is loading, and a light a light. Otherwise loads wait their turn. */
  open(files: FileChoice): Promise<void> {
    for (const job of this.jobs) if (job.files.model ? files.model : files.environment) job.cancel.abort();
    const job = { files, cancel: new AbortController() };
    this.jobs.add(job);
    return (this.queue = this.queue.then(() => this.run(job)));
  }

  /** Opens the document's own files, unless something is on screen or on its way. */
  async openIfEmpty(): Promise<void> {
    if (!this.store.getState().content && this.jobs.size === 0) await this.open({});
  }

  cancel(): void {
    for (const job of this.jobs) job.cancel.abort();
    this.store.setState({ loading: null });
  }

  private async run(job: Job): Promise<void> {
    const { signal } = job.cancel;
    const { content, document } = this.store.getState();
    // What a job does not name stays, so the first one loads the rest as well.
    const files = {
      model: job.files.model ?? (content ? undefined : document.modelPath),
      environment: job.files.environment ?? (content ? undefined : document.environmentPath),
    };
    let name = '';
    const workOn: WorkOn = (path, part) => {
      const { stage, from, to } = PARTS[part];
      name = basename(path);
      const onProgress: ProgressListener = ({ stage, fraction }) => {
        if (!signal.aborted) this.store.setState({ loading: { name, stage, fraction: from + fraction * (to - from) } });
      };
      onProgress({ stage, fraction: 0 });
      return onProgress;
    };
    try {
      signal.throwIfAborted();
      const imported = await this.import(files, signal, workOn);
      await this.show(
        files,
        imported,
        signal,
        workOn(files.model ?? files.environment ?? document.modelPath, 'engine'),
      );
      // Falling back to the document's own files leaves the reason for that on screen.
      if (job.files.model ?? job.files.environment)
        for (const id of this.noticeIds.splice(0)) dismissNotice(this.store, id);
      this.mentionWarnings(name, [
        ...(files.model ? imported.scene.warnings : []),
        ...(files.environment ? imported.environmentWarnings : []),
      ]);
    } catch (error) {
      if (!signal.aborted) this.say('error', `Cannot open ${name}`, messageOf(error));
    } finally {
      this.jobs.delete(job);
      this.store.setState({ loading: null });
    }
  }

  /** Each load has a process of its own, which gives its memory back and cannot harm the next. */
  private async import(files: FileChoice, signal: AbortSignal, workOn: WorkOn): Promise<Imported> {
    const { content, environmentWarnings } = this.store.getState();
    const imported: Partial<Imported> = { ...content, environmentWarnings };
    const requestFor = (path: string) => ({ path, keep: [content ?? {}, imported].flatMap(cachedFilesOf) });
    const importer = this.spawnImporter();
    const stop = () => importer.kill(new Error('The import was stopped.'));
    signal.addEventListener('abort', stop);
    try {
      if (files.model) {
        const onProgress = workOn(files.model, 'model');
        imported.scene = await importer.call('importScene', requestFor(files.model), { onProgress });
      }
      if (files.environment) {
        const onProgress = workOn(files.environment, 'environment');
        const { map, warnings } = await importer.call('importEnvironment', requestFor(files.environment), {
          onProgress,
        });
        imported.environmentMap = map;
        imported.environmentWarnings = warnings;
      }
      return imported as Imported;
    } finally {
      signal.removeEventListener('abort', stop);
      stop();
    }
  }

  private async show(
    files: FileChoice,
    { scene, environmentMap, environmentWarnings }: Imported,
    signal: AbortSignal,
    onProgress: ProgressListener,
  ): Promise<void> {
    const engine = await this.engine();
    signal.throwIfAborted();
    signal.addEventListener('abort', () => void engine.call('cancelShow', null).catch(ignoreExit));
    const content = { id: ++this.lastContentId, scene, environmentMap };
    await engine.call('show', content, { onProgress });

    // The engine has swapped, so it is too late to cancel.
    onProgress({ stage: 'Metering the light', fraction: 1 });
    const before = this.store.getState();
    const newCamera = files.model ? initialCamera(scene, aspectOf(before)) : undefined;
    const view = { ...liveViewOf(before), camera: newCamera ?? before.document.camera };
    // A failure here is the engine's fault, and its successor is given the old content.
    const exposureStops = await engine.call('meter', view);
    this.store.setState(({ document, cameraEpoch }) => ({
      content,
      environmentWarnings,
      document: {
        modelPath: files.model ?? document.modelPath,
        environmentPath: files.environment ?? document.environmentPath,
        camera: newCamera ?? document.camera,
        settings: { ...document.settings, exposureStops },
      },
      cameraEpoch: cameraEpoch + (newCamera ? 1 : 0),
      paused: false,
    }));
  }

  private mentionWarnings(name: string, warnings: string[]): void {
    if (warnings.length === 0) return;
    const lines = warnings.slice(0, ITEMS_IN_NOTICE);
    if (warnings.length > lines.length) lines.push(`The panel lists ${warnings.length - lines.length} more.`);
    this.say('warning', `${name} opened with warnings`, lines.join('\n'));
  }

  private say(kind: Notice['kind'], title: string, detail: string): void {
    this.noticeIds.push(notify(this.store, kind, title, detail));
  }
}
