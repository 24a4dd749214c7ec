import { shutterSecondsOf } from '../../document/motion';
import type { Scene } from '../../document/scene';
import type { MainStore } from '../state/store';
import { watch } from '../state/watch';

/** Longer than the gaps between the poses of an animation that plays, and than those in a drag of the shutter's slider. */
const REST_MS = { load: 500, settings: 150 };

/** Whether it must be imported again to blur for so long. */
export function needsImportFor({ models, shutterSeconds = 0 }: Scene, wantedSeconds: number): boolean {
  return shutterSeconds !== wantedSeconds && models.some(({ animations }) => animations.length > 0);
}

/**
 * Motion takes up to 18 readings of a file. So every load shows its models sharp, and this asks for their motion once
 * loads and settings rest, whatever changed them.
 */
export class ShutterKeeper {
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: MainStore,
    private readonly loadMotion: () => void,
  ) {
    watch(
      store,
      ({ document }) => shutterSecondsOf(document.settings),
      () => this.checkIn(REST_MS.settings),
    );
  }

  /** Not for a load of motion: one that failed or was cancelled is not tried again until something changes. */
  loadEnded(): void {
    this.checkIn(REST_MS.load);
  }

  private checkIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.loadMotion(), ms).unref();
  }

  /** The shutter to import the content with, or null if it suits the settings. */
  get dueSeconds(): number | null {
    const { content, document } = this.store.getState();
    const wanted = shutterSecondsOf(document.settings);
    return content && needsImportFor(content.scene, wanted) ? wanted : null;
  }
}
