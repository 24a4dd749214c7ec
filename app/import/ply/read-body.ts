import { counted } from '../../document/counted';
import { readInto, subRange, type FileRange } from '../files/file-range';
import type { ImportContext } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import type { Report } from '../report';
import { CHUNK_BYTES } from '../text/chunk-size';
import { DECIMAL_COMMAS } from '../text/scanner';
import { parseChunks, reportReading, type TextRange } from '../text/text-file';
import type { RowReader } from './row-reader';

const DOUBLE_BYTES = 8;
/** A last line ending is no sign of trouble. */
export const HARMLESS_EXTRA_BYTES = 2;

const endsEarly = (reader: RowReader): Error => new Error(`it is cut short: it ends at ${reader.place}`);

/** Where an element ends in the body. */
export interface ElementEnd {
  end: number;
  lastRowBytes: number;
}

/** Copying is faster than handing the blocks to a worker and back would be, so this stays on one thread. */
export function readBinaryRows(body: FileRange, readers: RowReader[], onBlock?: (start: number) => void): ElementEnd[] {
  let block = new DataView(new ArrayBuffer(0));
  let blockStart = 0;
  let [at, end] = [0, 0];
  return readers.map((reader) => {
    let size = 0;
    while (reader.rowsLeft > 0) {
      size = reader.measure(block, at, end);
      if (at + size <= end) {
        at += size * reader.store(block, at, size, Math.floor((end - at) / size));
        continue;
      }
      blockStart += at;
      if (size > body.size - blockStart) throw endsEarly(reader);
      checkLimit(size, LIMITS.bufferBytes - CHUNK_BYTES, 'bytes in one row');
      const range = subRange(body, blockStart, size + CHUNK_BYTES);
      if (block.byteLength < range.size) block = new DataView(new ArrayBuffer(range.size));
      readInto(range, block);
      [at, end] = [0, range.size];
      onBlock?.(blockStart);
    }
    return { end: blockStart + at, lastRowBytes: size };
  });
}

export function readBinaryBody(body: FileRange, readers: RowReader[], { report, progress }: ImportContext): void {
  const ends = readBinaryRows(body, readers, (start) => reportReading(progress, start / body.size));
  reportExtraBytes(body.size - (ends.at(-1)?.end ?? 0), report);
}

export function reportExtraBytes(extra: number, report: Report): void {
  if (extra > HARMLESS_EXTRA_BYTES) {
    report.add('ignored', report.file, `it has ${counted(extra, 'byte')} more than its header accounts for`);
  }
}

/** `text` is the whole file. Each row is a line. */
export async function readTextBody(
  text: TextRange,
  headerLines: number,
  readers: RowReader[],
  context: ImportContext,
): Promise<void> {
  const { report } = context;
  const waiting = readers.filter((reader) => reader.rowsLeft > 0).reverse();
  let linesBefore = 0;
  let extraLines = 0;
  for await (const { chunk, chunksLeft } of parseChunks('parsePlyChunk', text, context)) {
    const { numbers, lineSizes } = chunk;
    const view = new DataView(numbers.buffer, numbers.byteOffset, numbers.byteLength);
    if (chunk.sawDecimalComma) report.add('assumed', report.file, DECIMAL_COMMAS);
    // Lines from `line` up to `alikeEnd` are equally long.
    for (let line = 0, alikeEnd = 0, at = 0; line < lineSizes.length;) {
      const lineBytes = Math.max(lineSizes[line], 0) * DOUBLE_BYTES;
      const reader = waiting.at(-1);
      if (lineSizes[line] === 0 || linesBefore + line < headerLines || !reader) {
        if (!reader && lineSizes[line] !== 0) extraLines++;
        at += lineBytes;
        line++;
        continue;
      }
      const size = reader.measure(view, at, at + lineBytes);
      if (size > lineBytes) {
        if (chunksLeft === 0 && line === lineSizes.length - 1) throw endsEarly(reader);
        const fault = lineSizes[line] < 0 ? 'a word that is not a number' : 'too few numbers';
        throw new Error(`line ${(linesBefore + line + 1).toLocaleString('en')} has ${fault} for ${reader.place}`);
      }
      if (size < lineBytes) {
        report.add('ignored', report.file, `its ${reader.element.name} lines have more numbers than its header lists`);
      }
      for (alikeEnd = Math.max(alikeEnd, line); lineSizes[alikeEnd] === lineSizes[line];) alikeEnd++;
      const rows = reader.store(view, at, lineBytes, alikeEnd - line);
      at += rows * lineBytes;
      line += rows;
      if (reader.rowsLeft === 0) waiting.pop();
    }
    linesBefore += lineSizes.length;
  }
  const unfinished = waiting.at(-1);
  if (unfinished) throw endsEarly(unfinished);
  reportExtraLines(extraLines, report);
}

export function reportExtraLines(extraLines: number, report: Report): void {
  if (extraLines > 0)
    report.add('ignored', report.file, `it has ${counted(extraLines, 'line')} more than its header accounts for`);
}
