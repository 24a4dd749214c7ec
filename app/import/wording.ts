import { plainText } from '../document/plain-text';

const LONGEST_NAME = 120;
const MOST_NAMES_SHOWN = 8;

/** A name from a file, fit to show. A long one keeps its end, where a path has its file. */
export function shownName(name: string): string {
  return plainText(name.length > LONGEST_NAME ? `…${name.slice(1 - LONGEST_NAME)}` : name);
}

export const quote = (name: string): string => `"${shownName(name)}"`;

export const quoteSome = (names: string[]): string =>
  names.slice(0, MOST_NAMES_SHOWN).map(quote).join(', ') + (names.length > MOST_NAMES_SHOWN ? ' and more' : '');
