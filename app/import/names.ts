import { plainText } from '../document/plain-text';

/** Turns the names of siblings into ids that survive a re-export: "name", then "name#2" and so on for namesakes. */
export class SiblingNames {
  private readonly counts = new Map<string, number>();

  /** The characters that give a name path its structure are escaped, so no name can pass for another path. */
  idOf(name: string): string {
    const escaped = plainText(name).replace(/[/#[%]/g, encodeURIComponent);
    const ordinal = (this.counts.get(escaped) ?? 0) + 1;
    this.counts.set(escaped, ordinal);
    return ordinal > 1 ? `${escaped}#${ordinal}` : escaped;
  }
}
