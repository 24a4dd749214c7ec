import { Byte, lowerCase, type Bytes } from '../text/bytes';
import { NumberList } from '../text/number-list';
import type { Scanner } from '../text/scanner';
import { scannerOf, type TextRange } from '../text/text-file';

/** Some lines of an ASCII STL file. They may start and end inside a facet. Places are counts of the chunk's corners. */
export interface StlChunk {
  /** Three numbers for each corner. */
  points: Float64Array;
  /** The place of each `endloop` and `endfacet`, but for those that repeat the place before. */
  faceEnds: Uint32Array;
  solids: { name: string; place: number }[];
  /** What the last keyword leaves open, or undefined if there is none. */
  inside: 'facet' | 'solid' | 'nothing' | undefined;
  /** The first line with a vertex that cannot be read, from 0, or -1. */
  damagedLine: number;
  lines: number;
  sawDecimalComma: boolean;
}

const LONGEST_NAME = 1024;
const [VERTEX, FACET, SOLID, END_LOOP, END_FACET, END_SOLID] = 'vertex facet solid endloop endfacet endsolid'
  .split(' ')
  .map((word) => Buffer.from(word));

/** Passes the keyword if it is next, in any case. Some programs write "end facet" and the like. */
function takes(scanner: Scanner, keyword: Bytes): boolean {
  const { bytes } = scanner;
  let { at } = scanner;
  for (let k = 0; k < keyword.length; k++, at++) {
    if (k === 'end'.length && bytes[at] === Byte.Space) at++;
    if (lowerCase(bytes[at]) !== keyword[k]) return false;
  }
  scanner.at = at;
  return true;
}

/** The rest of the line, or up to the next facet if that is on the same one. */
function readName(scanner: Scanner): string {
  const start = scanner.at;
  let end = start;
  for (; scanner.peek() > Byte.Space; end = scanner.at) {
    const wordStart = scanner.at;
    if (scanner.word() !== 'facet') continue;
    const wordEnd = scanner.at;
    const startsFacet = scanner.word() === 'normal';
    scanner.at = startsFacet ? wordStart : wordEnd;
    if (startsFacet) break;
  }
  return scanner.bytes.toString('utf8', start, Math.min(end, start + LONGEST_NAME)).trim();
}

/** Kept from chunk to chunk: fresh memory costs a page fault for every few lines. */
const points = new NumberList(Float64Array);

export function parseStlChunk(text: TextRange): StlChunk {
  const scanner = scannerOf(text);

  const faceEnds = new NumberList(Uint32Array);
  const solids: StlChunk['solids'] = [];
  let inside: StlChunk['inside'];
  let damagedLine = -1;
  let lastEnd = -1;
  for (; scanner.at < scanner.end; scanner.nextLine()) {
    for (let first = scanner.peek(); first > Byte.Space; first = scanner.peek()) {
      const letter = lowerCase(first);
      if (letter === Byte.V && takes(scanner, VERTEX)) {
        const count = scanner.numbers(points.reserve(3), points.length, 3);
        if (count < 3) points.values[points.length] = NaN;
        if (count < 3 && damagedLine < 0) damagedLine = scanner.line;
        points.length += 3;
        inside = 'facet';
      } else if (letter === Byte.E && (takes(scanner, END_LOOP) || takes(scanner, END_FACET))) {
        if (points.length !== lastEnd) faceEnds.push((lastEnd = points.length) / 3);
        inside = 'solid';
      } else if (letter === Byte.F && takes(scanner, FACET)) {
        inside = 'facet';
      } else if (letter === Byte.S && takes(scanner, SOLID)) {
        solids.push({ name: readName(scanner), place: points.length / 3 });
        inside = 'solid';
      } else if (letter === Byte.E && takes(scanner, END_SOLID)) {
        readName(scanner);
        inside = 'nothing';
      } else {
        scanner.skipWord();
      }
    }
  }
  const { line: lines, sawDecimalComma } = scanner;
  return { points: points.take(), faceEnds: faceEnds.take(), solids, inside, damagedLine, lines, sawDecimalComma };
}
