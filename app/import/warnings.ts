import { plainText } from '../document/plain-text';

const MOST_WARNINGS = 100;
const LONGEST_NAME = 120;

/** A name from a file, as messages show it. */
export function quote(name: string): string {
  return `"${name.length > LONGEST_NAME ? `…${name.slice(-LONGEST_NAME)}` : name}"`;
}

/** "1 triangle", "1,200 triangles". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** What an import repaired or left out: each text once, and few enough to read. */
export class Warnings {
  private readonly texts = new Set<string>();

  add(text: string): void {
    this.texts.add(plainText(text));
  }

  list(): string[] {
    const texts = [...this.texts];
    const hidden = texts.length - MOST_WARNINGS;
    return hidden > 0 ? [...texts.slice(0, MOST_WARNINGS), `And ${counted(hidden, 'more warning')}.`] : texts;
  }
}
