import { UNITS, type Unit } from '../../document/units';

const SPELLINGS: Record<Unit, RegExp> = {
  um: /^(um|microns?|micromet(er|re)s?)$/,
  mm: /^(mm|millimet(er|re)s?)$/,
  cm: /^(cm|centimet(er|re)s?)$/,
  in: /^(in|inch(es)?)$/,
  ft: /^(ft|foot|feet)$/,
  m: /^(m|met(er|re)s?)$/,
  km: /^(km|kilomet(er|re)s?)$/,
};

/** "File units = inches", "Units: mm", "UNITS=MM", "This file uses centimeters as units". */
const STATEMENT = /\b(?:units?(?: are| is)?(?: in)?[ \t=:]+|file uses )([a-z]+)\b/g;

/** The metres in a unit, if a file's comments name one. */
export function statedUnit(comments: string): number | undefined {
  for (const [, word] of comments.toLowerCase().matchAll(STATEMENT)) {
    const unit = (Object.keys(SPELLINGS) as Unit[]).find((name) => SPELLINGS[name].test(word));
    if (unit) return UNITS[unit];
  }
  return undefined;
}
