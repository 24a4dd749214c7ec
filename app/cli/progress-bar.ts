export interface ProgressOutput {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

const BAR_CELLS = 24;
const REDRAW_MS = 100;
const LOG_LINE_MS = 5000;
const ERASE_LINE = '\r\x1b[K';

function duration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** One job's progress: a bar that redraws itself on a terminal, and otherwise a plain line every few seconds. */
export class ProgressBar {
  private readonly startMs: number;
  private shownMs: number;
  private onScreen = false;

  constructor(
    private readonly output: ProgressOutput = process.stderr,
    private readonly now: () => number = () => performance.now(),
  ) {
    this.startMs = this.shownMs = now();
  }

  /** A job that cannot tell its `fraction` shows the time that it has taken. */
  update(label: string, fraction?: number): void {
    const { isTTY, columns } = this.output;
    const now = this.now();
    if (now - this.shownMs < (isTTY ? REDRAW_MS : LOG_LINE_MS)) return;
    this.shownMs = now;
    const done = Math.min(Math.max(fraction ?? 0, 0), 1);
    const left = done > 0 && done < 1 ? `, ${duration(((now - this.startMs) * (1 - done)) / done)} left` : '';
    const text = `${label}: ${fraction === undefined ? duration(now - this.startMs) : `${Math.floor(100 * done)}%${left}`}`;
    if (isTTY) {
      const bar = '█'.repeat(Math.round(done * BAR_CELLS)).padEnd(BAR_CELLS, '░');
      this.output.write(ERASE_LINE + (fraction === undefined ? text : `${bar} ${text}`).slice(0, (columns || 80) - 1));
      this.onScreen = true;
    } else {
      this.output.write(`${text}\n`);
    }
  }

  erase(): void {
    if (this.onScreen) this.output.write(ERASE_LINE);
    this.onScreen = false;
  }
}

/** Runs a job under a bar, which is gone when the job ends or fails. */
export async function withProgress<T>(job: (bar: ProgressBar) => T | Promise<T>): Promise<T> {
  const bar = new ProgressBar();
  try {
    return await job(bar);
  } finally {
    bar.erase();
  }
}

/** The same, for a job that reports nothing. */
export function withActivity<T>(label: string, job: () => Promise<T>): Promise<T> {
  return withProgress((bar) => {
    const timer = setInterval(() => bar.update(label), REDRAW_MS);
    return job().finally(() => clearInterval(timer));
  });
}
