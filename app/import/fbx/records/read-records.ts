// The parser is our own because none on npm streams: three's FBXLoader and fbx-parser both take the whole file as one
// buffer or string, and the former also needs a DOM and drops the terms of PBR materials.
import { readRange, subRange, type FileRange } from '../../files/file-range';
import { BINARY_MAGIC, binaryRecords } from './binary-records';
import type { RecordFile } from './record';
import { textRecords } from './text-records';

const HEAD_BYTES = 2 ** 16;
const UTF8_MARK = '\xef\xbb\xbf';
const TEXT_SIGN = /^\s*; *FBX|\b(FBXHeaderExtension|Definitions|Objects) *:/;

/** Tells the encoding by content, and reads the outermost records. */
export function readRecords(range: FileRange): RecordFile {
  const head = readRange(subRange(range, 0, HEAD_BYTES)).toString('latin1');
  if (BINARY_MAGIC.startsWith(head.slice(0, BINARY_MAGIC.length))) return binaryRecords(range);
  if (head.startsWith(BINARY_MAGIC.slice(0, -4))) {
    throw new Error('it is damaged: it is binary, and was changed by being saved or sent as text');
  }
  if (/^(\xff\xfe|\xfe\xff)/.test(head)) throw new Error('it is saved as UTF-16; save it as UTF-8');
  const start = head.startsWith(UTF8_MARK) ? UTF8_MARK.length : 0;
  if (!TEXT_SIGN.test(head.slice(start))) throw new Error('it is not an FBX file');
  return textRecords(subRange(range, start));
}
