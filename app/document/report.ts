/** The thing in a file that a report entry is about. */
export interface Subject {
  type: 'file' | 'object' | 'mesh' | 'material' | 'image' | 'camera';
  name: string;
}

/**
 * - missing: a side file was not found. The subject's name is the path that the model gives.
 * - ignored: something in the file has no effect on the picture.
 * - repaired: the file was wrong, and was put right.
 * - assumed: the file is silent, and a default or a guess stands in. This alone is no warning.
 */
export type ReportKind = 'missing' | 'ignored' | 'repaired' | 'assumed';

/** One line of an import report. */
export interface ReportEntry {
  kind: ReportKind;
  /** An index into the scene's models. */
  model: number;
  subject: Subject;
  /** A phrase that follows the subject, in lower case and with no full stop. */
  text: string;
}

export function sentenceOf({ subject: { type, name }, text }: Pick<ReportEntry, 'subject' | 'text'>): string {
  return `${type[0].toUpperCase()}${type.slice(1)} "${name}": ${text}.`;
}
