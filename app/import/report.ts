import { counted } from '../document/counted';
import { plainText } from '../document/plain-text';
import { sentenceOf, type ReportEntry, type ReportKind, type Subject } from '../document/report';
import { shownName } from './wording';

/** Each kind has its own room, so that notes on thousands of meshes do not crowd out a warning. */
const MOST_ENTRIES: Record<ReportKind, number> = { missing: 5000, ignored: 2000, repaired: 2000, assumed: 1000 };
const MOST_WARNINGS = 100;
const KIND_ORDER: ReportKind[] = ['missing', 'ignored', 'repaired', 'assumed'];

export type ModelEntry = Omit<ReportEntry, 'model'>;

/** Adds an entry about a subject that the caller has chosen. */
export type Note = (kind: ReportKind, text: string) => void;

/** What one model's import repaired, left out or assumed. A repeated entry is kept once. */
export class Report {
  private readonly entries = new Map<string, ModelEntry>();
  private readonly counts: Record<ReportKind, number> = { missing: 0, ignored: 0, repaired: 0, assumed: 0 };
  /** The subject for what concerns the model as a whole. */
  readonly file: Subject;

  constructor(fileName: string) {
    this.file = { type: 'file', name: fileName };
  }

  /** `text` is a phrase in lower case with no full stop. It follows the subject: `Mesh "Hull": <text>.` */
  add(kind: ReportKind, { type, name }: Subject, text: string): void {
    const entry = { kind, subject: { type, name: shownName(name) }, text: plainText(text) };
    const key = JSON.stringify(entry);
    if (!this.entries.has(key) && ++this.counts[kind] <= MOST_ENTRIES[kind]) this.entries.set(key, entry);
  }

  /** What matters most comes first. */
  list(): ModelEntry[] {
    return KIND_ORDER.flatMap((kind) => {
      const entries = [...this.entries.values()].filter((entry) => entry.kind === kind);
      const unlisted = this.counts[kind] - entries.length;
      const text = `the report leaves out ${counted(unlisted, 'more line')} of this kind`;
      // A "missing" entry's subject is a file to look for.
      return unlisted > 0
        ? [...entries, { kind: kind === 'missing' ? 'ignored' : kind, subject: this.file, text }]
        : entries;
    });
  }
}

/** The entries that are warnings, as sentences, and few enough to read. */
export function warningsOf(entries: ModelEntry[]): string[] {
  const texts = entries.filter(({ kind }) => kind !== 'assumed').map(sentenceOf);
  const hidden = texts.length - MOST_WARNINGS;
  return hidden > 0 ? [...texts.slice(0, MOST_WARNINGS), `And ${counted(hidden, 'more warning')}.`] : texts;
}
