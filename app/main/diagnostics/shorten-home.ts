import { sep } from 'node:path';

/** Writes the home folder, which holds the user's name, as ~ wherever a path starts with it. */
export function shortenHome(text: string, home: string): string {
  if (home === '' || home === sep) return text;
  const literal = home.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return text.replace(new RegExp(`(?<![\\p{L}\\d])${literal}(?![\\p{L}\\d_-]|\\.\\S)`, 'gu'), '~');
}
