// Keeps unsaved work in a file of this run's own, and finds what runs that crashed have left.
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isRunning } from '../../disk/is-running';
import { projectOf } from '../../project/project';
import { writeProject } from '../../project/project-file';
import { messageOf } from '../../protocol/rpc';
import { notify } from '../notices';
import { hasUnsavedWork, type MainStore } from '../store';
import type { Projects } from './projects';

const AUTOSAVE_AFTER_MS = 2000;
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
    this.store.setState(({ notices }) => ({ notices: notices.filter(({ title }) => title !== TITLE) }));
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
    rmSync(this.file, { force: true });
  }

  write(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    const state = this.store.getState();
    const { content, document, assets } = state;
    try {
      if (!content || !hasUnsavedWork(state)) return rmSync(this.file, { force: true });
      mkdirSync(this.folder, { recursive: true });
      writeProject(
        this.file,
        { ...projectOf(document, content.scene.origin), autosaveOf: document.projectPath ?? undefined },
        assets,
      );
      this.isFailing = false;
    } catch (error) {
      if (!this.isFailing) notify(this.store, 'warning', 'A crash would lose unsaved work', messageOf(error));
      this.isFailing = true;
    }
  }

  /** The newest first. */
  private leftovers(): string[] {
    const isLeft = (name: string) => {
      const pid = Number(NAME.exec(name)?.[2]);
      return pid === process.pid ? join(this.folder, name) !== this.file : pid > 0 && !isRunning(pid);
    };
    return (existsSync(this.folder) ? readdirSync(this.folder) : []).filter(isLeft).sort().reverse();
  }
}
