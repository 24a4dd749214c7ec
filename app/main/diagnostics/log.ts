// The log. Only main writes it, and at once, so that a crash loses no line.
import { appendFileSync, mkdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { plainText } from '../../document/plain-text';

/** Of one entry, which may be anything that a child prints. */
const MOST_CHARACTERS = 8000;

/** A file and its predecessor, `NAME.1`, each of about `mostBytes` at most. Nothing here throws. */
export class RotatingLog {
  constructor(
    readonly file: string,
    private readonly mostBytes = 2 ** 20,
  ) {}

  /** Later lines of an entry are indented, so that no file's name can pass for an entry. */
  write(text: string): void {
    const lines = text.slice(0, MOST_CHARACTERS).trimEnd().split(/\r?\n/).map(plainText);
    try {
      mkdirSync(dirname(this.file), { recursive: true });
      const bytes = statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
      if (bytes >= this.mostBytes) renameSync(this.file, `${this.file}.1`);
      appendFileSync(this.file, `${new Date().toISOString()} ${lines.join('\n  ')}\n`, { mode: 0o600 });
    } catch {
      // The app matters more than its log. The next entry tries again.
    }
  }

  lastLines(count: number): string[] {
    return [`${this.file}.1`, this.file].flatMap(linesOf).slice(-count);
  }
}

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8').split('\n').filter(Boolean);
  } catch {
    return [];
  }
}

let opened: RotatingLog | undefined;

export const openLog = (file: string): RotatingLog => (opened = new RotatingLog(file));

/** Does nothing until the log is open. */
export const log = (text: string): void => opened?.write(text);
