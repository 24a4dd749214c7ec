import { isOverBudget } from '../../protocol/rpc';
import type { Steps } from '../film-passes';
import { isSticky } from './engine-events';

/** Work that borrows the film for some steps, and puts it back. The image waits meanwhile. */
export interface Errand {
  steps: Steps<unknown>;
  /** Guides and surveys give way to any change of the picture. A save makes edits wait, unless it has layers: they take too long. */
  kind: 'guides' | 'survey' | 'save' | 'layers';
  /** It has failed, or was stopped. */
  refuse?: (error: unknown) => void;
}

/** Runs one errand at a time. */
export class Errands {
  private errand: Errand | null = null;

  constructor(private readonly onFilmLost: () => void) {}

  get kind(): Errand['kind'] | null {
    return this.errand?.kind ?? null;
  }

  start(errand: Errand): void {
    this.errand = errand;
  }

  step(): void {
    const errand = this.errand!;
    try {
      if (errand.steps.next().done) this.errand = null;
    } catch (error) {
      this.errand = null;
      if (isSticky(error)) throw error;
      if (isOverBudget(error)) this.onFilmLost();
      if (!errand.refuse) throw error;
      errand.refuse(error);
    }
  }

  /** Stops the errand, and puts the film back. */
  cutShort(): void {
    try {
      this.stop()?.steps.return(undefined);
    } catch (error) {
      if (!isOverBudget(error)) throw error;
      this.onFilmLost();
    }
  }

  /** Stops it sooner, for a film that is of no more use. */
  drop(): void {
    if (this.stop()) this.onFilmLost();
  }

  private stop(): Errand | null {
    const { errand } = this;
    this.errand = null;
    errand?.refuse?.(new Error('The picture was changed before all of it had been traced.'));
    return errand;
  }
}
