import { readInto, readRange, subRange, type FileRange } from '../files/file-range';
import type { ImportContext } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { runTask, type TaskInput, type TaskName, type TaskResult } from '../workers/tasks';
import { Byte } from './bytes';
import { CHUNK_BYTES } from './chunk-size';
import { Scanner } from './scanner';

/** Text on disk, without its byte-order mark. It is plain data, for a worker to read. */
export interface TextRange {
  range: FileRange;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
}

const BYTE_ORDER_MARKS = { 'utf-8': 'efbbbf', 'utf-16le': 'fffe', 'utf-16be': 'feff' } as const;
/** The end of a line that is not continued. A last CR does not count, since its LF may follow. */
const STATEMENT_END = /[^\\\s][ \t]*(\r?\n|\r(?=[^\n]))/;
const SEARCH_BYTES = 16_384;
const NO_BREAK_SPACE = Buffer.from('\u00A0');

export function textOf(range: FileRange): TextRange {
  const start = readRange(subRange(range, 0, 3)).toString('hex');
  for (const [encoding, mark] of Object.entries(BYTE_ORDER_MARKS) as [TextRange['encoding'], string][]) {
    if (start.startsWith(mark)) return { range: subRange(range, mark.length / 2), encoding };
  }
  return { range, encoding: 'utf-8' };
}

export function subText({ range, encoding }: TextRange, offset: number, size?: number): TextRange {
  return { range: subRange(range, offset, size), encoding };
}

/** A short text as a string with one character for each code unit, so that offsets carry over. */
export function unitsOf({ range, encoding }: TextRange): string {
  const bytes = readRange(range);
  return encoding === 'utf-8' ? bytes.toString('latin1') : new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/** The text as UTF-8, and a line feed. */
function linesOf(text: TextRange): Buffer {
  if (text.encoding !== 'utf-8') return Buffer.from(`${unitsOf(text)}\n`);
  const bytes = Buffer.allocUnsafeSlow(text.range.size + 1);
  readInto(text.range, bytes);
  bytes[text.range.size] = Byte.LineFeed;
  return bytes;
}

/** No-break spaces, which come with text that was pasted from a web page, become as many bytes of blanks. */
export function scannerOf(text: TextRange): Scanner {
  const bytes = linesOf(text);
  for (let at = bytes.indexOf(NO_BREAK_SPACE); at >= 0; at = bytes.indexOf(NO_BREAK_SPACE, at)) {
    bytes[at] = bytes[at + 1] = Byte.Space;
  }
  return new Scanner(bytes);
}

export const unitBytesOf = ({ encoding }: TextRange): number => (encoding === 'utf-8' ? 1 : 2);

function statementEndAfter(text: TextRange, offset: number): number {
  const unitBytes = unitBytesOf(text);
  for (let at = offset - (offset % unitBytes); at < text.range.size; at += SEARCH_BYTES) {
    checkLimit(at - offset, LIMITS.lineBytes, 'bytes or more in one line');
    const match = STATEMENT_END.exec(unitsOf(subText(text, at, SEARCH_BYTES)));
    if (match) return at + (match.index + match[0].length) * unitBytes;
  }
  return text.range.size;
}

/** The text without its first lines, which are within its first two megabytes. */
export function afterLines(text: TextRange, lines: number): TextRange {
  const head = unitsOf(subText(text, 0, 2 ** 21));
  const lineEnd = /\r\n|\r|\n|$/g;
  for (let left = lines; left > 0; left--) lineEnd.exec(head);
  return subText(text, lineEnd.lastIndex * unitBytesOf(text));
}

/** Cuts the text between lines, and never inside one that a backslash continues. */
export function lineChunks(text: TextRange): TextRange[] {
  const chunks: TextRange[] = [];
  for (let start = 0; start < text.range.size;) {
    const end = statementEndAfter(text, start + CHUNK_BYTES);
    chunks.push(subText(text, start, end - start));
    start = end;
  }
  return chunks;
}

type ChunkTask = { [N in TaskName]: TaskInput<N> extends TextRange ? N : never }[TaskName];

/**
 * What `task` makes of each chunk, in order. `chunksLeft` is how many more of that size the text holds.
 * A text of one chunk is parsed on this thread, sooner than a worker could start.
 */
export async function* parseChunks<N extends ChunkTask>(
  task: N,
  text: TextRange,
  { workers, progress }: ImportContext,
): AsyncGenerator<{ chunk: TaskResult<N>; chunksLeft: number }> {
  const inputs = lineChunks(text) as TaskInput<N>[];
  const results = inputs.length === 1 ? [runTask(task, inputs[0])] : workers.inOrder(task, inputs);
  let done = 0;
  for await (const chunk of results) {
    yield { chunk, chunksLeft: inputs.length - ++done };
    reportReading(progress, done / inputs.length);
  }
}

/** Reading is about half of a reader's work, and building the meshes is the rest. */
export function reportReading(progress: ImportContext['progress'], fraction: number): void {
  progress('Reading geometry', fraction / 2);
}
