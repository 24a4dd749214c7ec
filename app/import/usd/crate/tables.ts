// The sections that give a crate file its structure, as OpenUSD's crateFile.cpp lays them out.
import { LIMITS, checkLimit } from '../../limits';
import { readPacked, readPackedInts } from './compression';
import { damaged, itemOf, type Cursor } from './cursor';
import { readPathTree, type PathEntry } from './path-tree';

/** The minor version from which the sections are compressed. */
const PACKED_SINCE = 4;
const VERSION_OFFSET = 8;
const CONTENTS_OFFSET = 16;
const SECTION_NAME_BYTES = 16;

export interface Tables {
  /** The minor version. */
  version: number;
  tokens: string[];
  /** Indices of tokens. */
  strings: number[];
  paths: PathEntry[];
  /** For each field, the token of its name, and eight bytes that hold its value or say where it is. */
  fieldNames: ArrayLike<number>;
  fieldValues: Buffer;
  /** Runs of field indices, each ended by -1. */
  fieldSets: ArrayLike<number>;
  specs: Record<'paths' | 'fieldSets' | 'types', ArrayLike<number>>;
}

function readCount(cursor: Cursor, limit: number = LIMITS.usdSpecs): number {
  const count = cursor.i64();
  if (count < 0) throw damaged('it gives a negative count');
  checkLimit(count, limit, 'entries in one table');
  return count;
}

function readTokens(cursor: Cursor, isPacked: boolean): string[] {
  const count = readCount(cursor);
  const size = cursor.i64();
  checkLimit(size, LIMITS.jsonBytes, 'bytes of names');
  const tokens = (isPacked ? readPacked(cursor, size) : cursor.bytes(size)).toString().split('\0', count);
  if (tokens.length < count) throw damaged('it holds fewer names than it promises');
  return tokens;
}

/** Reads records of `width` 32-bit integers, and gives a function that picks one column. */
function readRecords(cursor: Cursor, count: number, width: number): (column: number) => Int32Array {
  const words = new Int32Array(cursor.copy(4 * width * count));
  return (column) => Int32Array.from({ length: count }, (_, row) => words[row * width + column]);
}

function readFields(cursor: Cursor, isPacked: boolean): Pick<Tables, 'fieldNames' | 'fieldValues'> {
  const count = readCount(cursor);
  if (isPacked) return { fieldNames: readPackedInts(cursor, count), fieldValues: readPacked(cursor, 8 * count) };
  const column = readRecords(cursor, count, 4);
  const halves = [column(2), column(3)];
  const values = Int32Array.from({ length: 2 * count }, (_, i) => halves[i % 2][i >> 1]);
  return { fieldNames: column(1), fieldValues: Buffer.from(values.buffer) };
}

function readFieldSets(cursor: Cursor, isPacked: boolean): Int32Array {
  const count = readCount(cursor, 8 * LIMITS.usdSpecs);
  return isPacked ? readPackedInts(cursor, count) : readRecords(cursor, count, 1)(0);
}

function readSpecs(cursor: Cursor, version: number): Tables['specs'] {
  const count = readCount(cursor);
  // The first version has four bytes of padding before each record.
  const padding = version === 0 ? 1 : 0;
  const column = version < PACKED_SINCE ? readRecords(cursor, count, 3 + padding) : () => readPackedInts(cursor, count);
  return { paths: column(padding), fieldSets: column(padding + 1), types: column(padding + 2) };
}

export function readTables(cursor: Cursor): Tables {
  cursor.at = VERSION_OFFSET;
  const [major, version, patch] = cursor.bytes(3);
  if (major > 0) throw new Error(`it is a crate file of version ${major}.${version}.${patch}, and only 0.x is read`);
  cursor.at = CONTENTS_OFFSET;
  cursor.at = cursor.i64();
  const sections = cursor.list(SECTION_NAME_BYTES + 16, () => ({
    name: cursor.bytes(SECTION_NAME_BYTES).toString('latin1').split('\0')[0],
    start: cursor.i64(),
    size: cursor.i64(),
  }));
  const section = (name: string): Cursor => {
    cursor.at = itemOf(
      sections,
      sections.findIndex((entry) => entry.name === name),
      `${name} section`,
    ).start;
    return cursor;
  };

  const isPacked = version >= PACKED_SINCE;
  const tokens = readTokens(section('TOKENS'), isPacked);
  return {
    version,
    tokens,
    strings: section('STRINGS').list(4, () => cursor.u32()),
    ...readFields(section('FIELDS'), isPacked),
    fieldSets: readFieldSets(section('FIELDSETS'), isPacked),
    paths: readPathTree(
      cursor,
      readCount(section('PATHS')),
      tokens,
      isPacked ? 'packed' : version ? 'plain' : 'padded',
    ),
    specs: readSpecs(section('SPECS'), version),
  };
}
