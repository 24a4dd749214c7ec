import type { ProgressListener } from '../../protocol/rpc';
import type { MainStore } from '../state/store';

/** The parts of a load: what each says at first, and the stretch of the progress bar that it fills. */
const PARTS = {
  light: { stage: 'Reading', from: 0, to: 0.1 },
  maps: { stage: 'Reading', from: 0, to: 0.8 },
  models: { stage: 'Reading', from: 0.1, to: 0.8 },
  engine: { stage: 'Preparing', from: 0.8, to: 1 },
};

/** Keeps the loading card up to date for one load, until that is cancelled. */
export class LoadProgress {
  /** What is being worked on, and so what a failure is about. */
  name = '';

  constructor(
    private readonly store: MainStore,
    private readonly signal: AbortSignal,
  ) {}

  /** Announces a part, and returns the listener for its progress. */
  begin(part: keyof typeof PARTS, name: string): ProgressListener {
    const { stage, from, to } = PARTS[part];
    this.name = name;
    const onProgress: ProgressListener = ({ stage, fraction }) => {
      if (!this.signal.aborted)
        this.store.setState({ loading: { name, stage, fraction: from + fraction * (to - from) } });
    };
    onProgress({ stage, fraction: 0 });
    return onProgress;
  }
}
