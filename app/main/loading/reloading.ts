// Reads source files again when they change on disk.
import { unwatchFile, watchFile, type Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { mapRequestsOf } from '../../document/edits/edited-materials';
import { sentenceOf, type ReportEntry } from '../../document/report';
import type { Scene } from '../../document/scene';
import type { MainState, MainStore } from '../state/store';
import { watch } from '../state/watch';
import type { Loader } from './loader';

/** Polling sees what events miss: network drives, and folders that are replaced whole. */
const POLL_MS = 250;
/** Past this many files, each is polled less often. */
const FILES_AT_FULL_RATE = 500;
const QUIET_POLLS = 1.6;

type Part = 'models' | 'light' | 'maps';

/** What an exporter that is still at work leaves behind. */
function looksUnfinished({ kind, subject }: ReportEntry): boolean {
  return (
    kind === 'missing' ||
    (kind === 'ignored' && subject.type === 'image') ||
    (kind === 'repaired' && subject.type === 'file')
  );
}

function refuseIfUnfinished(before: Scene, after: Scene): void {
  const keyOf = ({ kind, subject, text }: ReportEntry) => [kind, subject.name, text.replace(/[\d,]+/g, '')].join();
  const known = new Set(before.report.map(keyOf));
  const fault = after.report.find((entry) => looksUnfinished(entry) && !known.has(keyOf(entry)));
  if (fault) throw new Error(sentenceOf(fault));
  // A mesh that is written as far as its vertices may read as a cloud, so points do not make up for triangles.
  for (const shapes of ['triangles', 'points', 'curves', 'voxels'] as const) {
    if (after.models.some((model, at) => !model[shapes] && before.models[at][shapes]))
      throw new Error(`It has no ${shapes}.`);
  }
}

function sourceFiles({ content, document }: MainState): Record<Part, string[]> {
  const { models = [], report = [] } = content?.scene ?? {};
  const missing = report.filter(({ kind }) => kind === 'missing');
  return {
    models: [
      ...models.flatMap(({ path, sideFiles }) => [path, ...sideFiles]),
      ...missing.map(({ model, subject }) =>
        resolve(dirname(models[model].path), subject.name.replaceAll('\\', '/').replaceAll('\0', '')),
      ),
    ],
    light: content ? [document.environmentPath] : [],
    maps: mapRequestsOf(document.edits.materials).map(({ path }) => path),
  };
}

export class Reloading {
  private readonly listeners = new Map<string, (now: Stats) => void>();
  private readonly changed = new Set<string>();
  /** After a failure: the folders in which the file that was lacking may yet appear. */
  private awaited: string[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly unwatch: () => void;

  constructor(
    private readonly store: MainStore,
    private readonly loader: Loader,
    private readonly pollMs = POLL_MS,
  ) {
    this.unwatch = watch(
      store,
      ({ content }) => content?.id,
      () => this.follow([]),
    );
  }

  /** Takes the files as they are, even if they look unfinished. */
  reloadAll(): Promise<void> {
    return this.reload(['models', 'light', 'maps'], false);
  }

  stop(): void {
    this.unwatch();
    clearTimeout(this.timer);
    for (const [path, listener] of this.listeners) unwatchFile(path, listener);
  }

  /** A file that stays among the sources keeps its watcher, so a change during a reload is not lost. */
  private follow(awaited: string[]): void {
    this.awaited = awaited;
    const { content, document } = this.store.getState();
    const known = Object.keys(content?.maps ?? {}).map((key) => key.slice(key.indexOf(':') + 1));
    const paths = new Set([
      ...Object.values(sourceFiles(this.store.getState())).flat(),
      ...known,
      ...awaited,
      document.environmentPath,
    ]);
    const interval = this.pollMs * Math.ceil(paths.size / FILES_AT_FULL_RATE);
    for (const [path, listener] of this.listeners) {
      if (paths.has(path)) continue;
      unwatchFile(path, listener);
      this.listeners.delete(path);
    }
    for (const path of [...paths].filter((path) => !this.listeners.has(path))) {
      const listener = (now: Stats, before?: Stats) => {
        // A file that is not there is reported once, as all zeros.
        const isNews = (now.ino !== 0 || before?.ino !== 0) && (!now.isDirectory() || this.awaited.includes(path));
        if (isNews) this.noteChange(path, interval);
      };
      watchFile(path, { interval, persistent: false }, listener);
      this.listeners.set(path, listener);
    }
  }

  private noteChange(path: string, interval: number): void {
    this.changed.add(path);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const files = sourceFiles(this.store.getState());
      files.models.push(...this.awaited);
      const parts = (['models', 'light', 'maps'] as const).filter((part) =>
        files[part].some((file) => this.changed.has(file)),
      );
      this.changed.clear();
      for (const part of parts) void this.reload([part], true);
    }, QUIET_POLLS * interval);
  }

  private async reload(parts: Part[], isWary: boolean): Promise<void> {
    const { opened } = this.store.getState();
    await this.loader.settled();
    const { content, document, opened: now } = this.store.getState();
    if (!content || now !== opened) return;
    let isShown = false;
    await this.loader.load({
      ...{ kind: 'reload', keepsExposure: true, onShown: () => (isShown = true) },
      ...(parts.includes('models') && { models: (current) => [...current] }),
      ...(parts.includes('light') && { lights: [document.environmentPath] }),
      ...(parts.includes('maps') && { maps: mapRequestsOf(document.edits.materials) }),
      ...(isWary && { check: refuseIfUnfinished }),
    });
    if (isShown || !parts.includes('models') || this.store.getState().opened !== opened) return;
    const files = content.scene.models.flatMap(({ path, sideFiles }) => [path, ...sideFiles]);
    this.follow([...new Set(files.map(dirname))]);
  }
}
