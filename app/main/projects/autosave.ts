// Keeps unsaved work in a file of this run's own, and finds what runs that crashed have left.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder } from '../../disk/atomic-file';
import { isRunning } from '../../disk/is-running';
import { projectOf } from '../../project/project';
import { writeProject } from '../../project/project-file';
import { messageOf } from '../../protocol/rpc';
import { log } from '../diagnostics/log';
import { dismissTitled, notify } from '../state/notices';
import { hasUnsavedWork, type MainStore } from '../state/store';
import type { Projects } from './projects';

const AUTOSAVE_AFTER_MS = 2000;
const RETRY_AFTER_MS = 10_000;
/** The time goes first, so that the names sort by it. */
const NAME = /^(\d+)-(\d+)\.tessera$/;
const TITLE = 'Tessera ended with unsaved work';

export class Autosave {
  private readonly file: string;
  private timer: NodeJS.Timeout | undefined;
  private isFailing = false;
  private readonly unsubscribe: () => void;

  constructor(
    private readonly store: MainStore,
    private readonly projects: Projects,
    private readonly folder: string,
  ) {
    this.file = join(folder, `${Date.now()}-${process.pid}.tessera`);
    this.unsubscribe = store.subscribe(({ document, saved }, before) => {
      if (saved !== before.saved) this.write();
      else if (document !== before.document) this.timer ??= setTimeout(() => this.write(), AUTOSAVE_AFTER_MS);
    });
  }

  /** Tells of the newest work that was left, if any. */
  offerRecovery(): void {
    const [left] = this.leftovers();
    dismissTitled(this.store, TITLE);
    if (!left) return;
    const started = new Date(Number(NAME.exec(left)![1])).toLocaleString('en', {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    notify(
      this.store,
      'warning',
      TITLE,
      `That run began on ${started}. The File menu offers its work until you decide.`,
      {
        offers: [
          { label: 'Recover', command: 'recover-work' },
          { label: 'Discard', command: 'discard-recovery' },
        ],
      },
    );
  }

  async recover(): Promise<void> {
    const [left] = this.leftovers();
    if (!left)
      return void notify(this.store, 'info', 'There is nothing to recover', 'No run has ended with unsaved work.');
    await this.projects.open(join(this.folder, left), () => {
      this.store.setState({ saved: null });
      if (!this.isFailing) this.discardRecovery();
    });
  }

  discardRecovery(): void {
    const [left] = this.leftovers();
    if (left) rmSync(join(this.folder, left), { force: true });
    this.offerRecovery();
  }

  /** The user has saved the work, or let it go. */
  end(): void {
    this.unsubscribe();
    clearTimeout(this.timer);
    this.removeFile();
  }

  write(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const state = this.store.getState();
    const { content, document, assets } = state;
    if (!content || !hasUnsavedWork(state)) return this.removeFile();
    try {
      makeFolder(this.folder);
      writeProject(
        this.file,
        { ...projectOf(document, content.scene.origin), autosaveOf: document.projectPath ?? undefined },
        assets,
      );
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) notify(this.store, 'warning', 'A crash would lose unsaved work', messageOf(error));
      this.isFailing = true;
      this.timer = setTimeout(() => this.write(), RETRY_AFTER_MS);
    }
  }

  /** One that cannot be removed is only offered again. */
  private removeFile(): void {
    try {
      rmSync(this.file, { force: true });
    } catch (error) {
      log(`The autosave was not removed: ${messageOf(error)}`);
    }
  }

  /** The newest first. */
  private leftovers(): string[] {
    const isLeft = (name: string) => {
      const pid = Number(NAME.exec(name)?.[2]);
      return pid === process.pid ? join(this.folder, name) !== this.file : pid > 0 && !isRunning(pid);
    };
    try {
      return readdirSync(this.folder).filter(isLeft).sort().reverse();
    } catch {
      return [];
    }
  }
}
