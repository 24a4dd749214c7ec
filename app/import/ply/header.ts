import { decoded } from '../text/scanner';
import { scannerOf, subText, type TextRange } from '../text/text-file';
import { quote } from '../wording';
import { SCALAR_BYTES, SCALAR_NAMES, type Scalar } from './scalars';

export interface Property {
  /** In lower case. */
  name: string;
  type: Scalar;
  /** The type of its length, if it is a list. */
  countType?: Scalar;
}

export interface Element {
  /** In lower case. */
  name: string;
  count: number;
  properties: Property[];
}

const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

export interface Header {
  format: (typeof FORMATS)[number];
  elements: Element[];
  comments: string[];
  lines: number;
  bytes: number;
}

const LONGEST_HEADER = 2 ** 20;

function readProperty(words: string[], place: string): Property {
  const scalar = (word = ''): Scalar => {
    const type = SCALAR_NAMES.get(word);
    if (type === undefined) throw new Error(`${place} has the unknown type ${quote(word)}`);
    return type;
  };
  if (words[0] !== 'list') return { name: words[1] ?? '', type: scalar(words[0]) };
  return { name: words[3] ?? '', countType: scalar(words[1]), type: scalar(words[2]) };
}

function readElement([name, count = '']: string[], place: string): Element {
  if (!/^\+?\d{1,20}$/.test(count)) throw new Error(`${place} gives ${quote(count)} as a count`);
  return { name, count: Number(count), properties: [] };
}

export function readHeader(text: TextRange): Header {
  const head = scannerOf(subText(text, 0, LONGEST_HEADER))
    .bytes.toString('latin1')
    .slice(0, -1);
  if (!/^\s*ply\b/i.test(head)) throw new Error('it is not a PLY file: it does not start with "ply"');
  // After lines that end in a lone CR, a line feed is already the first byte of the data.
  const end = /\n[ \t]*end_header[ \t]*(\r*\n|\r|$)|\r[ \t]*end_header[ \t]*[\r\n]?/i.exec(head);
  if (!end) {
    const isWhole = text.range.size <= LONGEST_HEADER;
    throw new Error(isWhole ? 'it is cut short: its header has no end' : 'its header has no end in the first megabyte');
  }

  const lines = head.slice(0, end.index + end[0].trimEnd().length).split(/\r\n|\r|\n/);
  const elements: Element[] = [];
  const comments: string[] = [];
  let format: Header['format'] | undefined;
  lines.forEach((line, index) => {
    const [keyword, ...words] = line.trim().toLowerCase().split(/\s+/);
    const place = `line ${index + 1} of its header`;
    if (keyword === 'format') format = FORMATS.find((known) => known === words[0]);
    else if (keyword === 'element') elements.push(readElement(words, place));
    else if (keyword === 'property') elements.at(-1)?.properties.push(readProperty(words, place));
    else if (keyword === 'comment' || keyword === 'obj_info')
      comments.push(decoded(line).trim().slice(keyword.length).trim());
  });
  if (!format) throw new Error(`its header names none of the formats ${FORMATS.join(', ')}`);
  return { format, elements, comments, lines: lines.length, bytes: end.index + end[0].length };
}

/** The least size of a file with this header, which is when all its lists are empty. */
export function promisedBytes({ format, elements, bytes }: Header): number {
  // In text, a number is at least a digit and a blank, and the last needs no blank.
  const isText = format === 'ascii';
  const least = ({ type, countType }: Property): number => {
    if (isText) return countType === undefined ? 2 : 0;
    return SCALAR_BYTES[countType ?? type];
  };
  let promised = isText ? -1 : bytes;
  for (const { count, properties } of elements) {
    const rowBytes = properties.reduce((sum, property) => sum + least(property), 0);
    if (properties.length > 0) promised += count * Math.max(rowBytes, isText ? 2 : 1);
  }
  return promised;
}
