import { basename, extname } from 'node:path';

/** A run of #, or printf's %d or %04d. */
const NUMBER_PLACE = /#+|%(?:0(\d))?d/g;
const USUAL_DIGITS = 4;

export const hasNumberPlace = (path: string): boolean => basename(path).search(NUMBER_PLACE) >= 0;

/** The number goes in the name's last place for one, or else before its extension. It depends on no other frame. */
export function framePath(path: string, frame: number): string {
  const padded = (digits: number): string => String(frame).padStart(digits, '0');
  const name = basename(path);
  const folder = path.slice(0, path.lastIndexOf(name));
  const place = [...name.matchAll(NUMBER_PLACE)].at(-1);
  if (!place) return `${folder}${basename(name, extname(name))}.${padded(USUAL_DIGITS)}${extname(name)}`;
  const [mark, digits = mark.startsWith('#') ? mark.length : 1] = place;
  return folder + name.slice(0, place.index) + padded(Number(digits)) + name.slice(place.index + mark.length);
}
