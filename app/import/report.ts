import { plainText } from '../document/plain-text';
import { sentenceOf, type ReportEntry, type ReportKind, type Subject } from '../document/report';
import { counted, shownName } from './wording';

const MOST_ENTRIES = 5000;
const MOST_WARNINGS = 100;
const KIND_ORDER: ReportKind[] = ['missing', 'ignored', 'repaired', 'assumed'];

export type ModelEntry = Omit<ReportEntry, 'model'>;

/** What one model's import repaired, left out or assumed. A repeated entry is kept once. */
export class Report {
  private readonly entries = new Map<string, ModelEntry>();
  private overflow = 0;
  /** The subject for what concerns the model as a whole. */
  readonly file: Subject;

  constructor(fileName: string) {
    this.file = { type: 'file', name: fileName };
  }

  /** `text` is a phrase in lower case with no full stop. It follows the subject: `Mesh "Hull": <text>.` */
  add(kind: ReportKind, { type, name }: Subject, text: string): void {
    const entry = { kind, subject: { type, name: shownName(name) }, text: plainText(text) };
    const key = JSON.stringify(entry);
    // Missing files get room of their own, since the user can act on those.
    if (this.entries.size < (kind === 'missing' ? 2 : 1) * MOST_ENTRIES) this.entries.set(key, entry);
    else if (!this.entries.has(key)) this.overflow++;
  }

  /** What matters most comes first. */
  list(): ModelEntry[] {
    const entries = [...this.entries.values()].sort((a, b) => KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind));
    if (this.overflow === 0) return entries;
    const text = `the report is full, and leaves out ${counted(this.overflow, 'more line')}`;
    return [...entries, { kind: 'ignored', subject: this.file, text }];
  }
}

/** The entries that are warnings, as sentences, and few enough to read. */
export function warningsOf(entries: ModelEntry[]): string[] {
  const texts = entries.filter(({ kind }) => kind !== 'assumed').map(sentenceOf);
  const hidden = texts.length - MOST_WARNINGS;
  return hidden > 0 ? [...texts.slice(0, MOST_WARNINGS), `And ${counted(hidden, 'more warning')}.`] : texts;
}
