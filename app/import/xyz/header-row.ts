// Reads the names above a table's columns.
import { namedColumns, placesOf, type Columns } from '../cloud/field-names';
import { quoteSome } from '../wording';
import { COMMENT, SEPARATORS, cellsOf } from './dialect';
import { numberColumns } from './guess-columns';
import type { TableSample } from './table-sample';

export interface NamedTable {
  names: string[];
  columns: Columns & { position: number[] };
  /** No name says that it is the height. */
  isHeightGuessed: boolean;
}

/** What programs call a column that nobody named. */
const PLACEHOLDER = /^(col(umn)?|field|var|v|c|unnamed:?|spalte)?[ _]?\d*$/i;
/** Where blanks separate names, these belong to the name before. */
const SECOND_WORD = /(?<=\b(?:point|pt|[xyz])) ((?<![xyz] )(?:id|no|nr|number|name)|coord(?:inate)?)\b/gi;
const LEAD = /^\s*(#+|\/\/|%|!)?\s*((fields|columns|format)\b:?)?/i;

/** The ways to split a line into names. A header that was typed by hand may have another separator than its rows. */
function splittings(line: string, { dialect }: TableSample): string[][] {
  const bare = line.replace(dialect.separator === '\t' ? /^ *(#+|\/\/)/ : LEAD, '');
  const joined = bare.replace(/ +(?=[([])/g, '').replace(SECOND_WORD, '_$1');
  return [dialect.separator, ...SEPARATORS].map((separator) => cellsOf(separator === ' ' ? joined : bare, separator));
}

const namesAxes = (names: string[]): boolean => placesOf('position', names).filter((at) => at >= 0).length >= 2;

/** Refuses a header that fits the table and names no coordinates, since that is most likely a table of something else. */
function checkUnnamed(sample: TableSample): void {
  const last = sample.preamble.filter((line) => line.trim() !== '').at(-1);
  const names = last === undefined || COMMENT.test(last) ? [] : cellsOf(last, sample.dialect.separator);
  const isHeader = sample.dialect.separator !== ' ' && names.length === sample.width;
  if (!isHeader || numberColumns(sample).length === 3 || names.every((name) => PLACEHOLDER.test(name))) return;
  throw new Error(
    `its columns are ${quoteSome(names)}, which does not tell where the points are; name three X, Y and Z`,
  );
}

/** Undefined if no line above the rows names their coordinates. */
export function namedTable(sample: TableSample): NamedTable | undefined {
  const { preamble, width, dialect, rows } = sample;
  const found = [...preamble].reverse().flatMap((line) => splittings(line, sample).filter(namesAxes));
  // Words of a sentence, as in "the X Y Z of each point", do not line up with the columns.
  const isSentence = (names: string[]): boolean => names.length > width && placesOf('position', names)[0] > 1;
  let names = found.find(({ length }) => length === width) ?? found.find((some) => !isSentence(some));
  if (!names) return void checkUnnamed(sample);

  const isWhole = rows.every((row) => row.every((value) => Number.isInteger(value ?? 0)));
  if (dialect.separator === ',' && isWhole && width >= names.length + 2) {
    throw new Error(
      `its header has ${names.length} columns and its rows have ${width}, so commas seem to be both its separators and its decimal marks; save it with semicolons or decimal points`,
    );
  }
  // R leaves the column of row names without a name.
  if (names.length === width - 1 && rows.every((row, at) => at > 1 || (row[0] ?? at + 1) === at + 1))
    names = ['', ...names];

  const numbers = numberColumns(sample);
  const position = placesOf('position', names);
  const columns = namedColumns(names);
  const isHeightGuessed = position[2] < 0;
  const taken = [...position, ...Object.values(columns).flat()];
  if (isHeightGuessed) position[2] = numbers.find((at) => at > Math.max(...position) && !taken.includes(at)) ?? -1;
  const lacking = position.findIndex((at) => !rows.some((row) => row[at] !== undefined));
  if (lacking >= 0) {
    throw new Error(
      `of its columns ${quoteSome(names)}, none has numbers for ${'XYZ'[lacking]}; name three X, Y and Z`,
    );
  }
  const filled = Object.entries(columns).filter(([, places]) =>
    places.every((at) => rows.some((row) => row[at] !== undefined)),
  );
  return { names, columns: { ...Object.fromEntries(filled), position }, isHeightGuessed };
}
