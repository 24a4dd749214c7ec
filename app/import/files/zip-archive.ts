import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { ImporterFault, reasonOf } from '../import-error';
import { BEST_DEFLATE_RATIO, LIMITS, checkLimit } from '../limits';
import { cutShort, readInto, subRange, type FileRange } from './file-range';

/** The resource forks that macOS adds beside each file. */
const MAC_METADATA = /(^|\/)(__MACOSX\/|\._)/;
const STORED = 0;
const BLOCK_BYTES = 2 ** 20;

export interface ArchiveMember {
  /** With forward slashes. It is only ever a key: no file is written under it. */
  name: string;
  unpackedBytes: number;
  /** A stored member is read where it lies, and a compressed one is unpacked into the file that `scratchFile` names. */
  extract: (scratchFile: () => string) => Promise<FileRange>;
}

class RangeReader extends yauzl.RandomAccessReader {
  constructor(private readonly range: FileRange) {
    super();
  }

  override _readStreamForRange(from: number, to: number): Readable {
    const { file, start } = this.range;
    return createReadStream(file, { start: start + from, end: start + to - 1, highWaterMark: BLOCK_BYTES });
  }

  /** The default opens a stream for each of the directory's small reads. */
  override read(buffer: Buffer, offset: number, size: number, from: number, done: (error: Error | null) => void): void {
    const part = subRange(this.range, from, size);
    Promise.resolve()
      .then(() => {
        if (part.size < size) throw new Error('it points past its own end');
        readInto(part, buffer.subarray(offset));
      })
      .then(() => done(null), done);
  }
}

function damaged(cause: unknown): never {
  throw new Error(`the zip archive is cut short or damaged (${reasonOf(cause)})`, { cause });
}

/** macOS and Linux write UTF-8 names without setting the flag that says so. */
function nameOf({ fileNameRaw, generalPurposeBitFlag, extraFields }: yauzl.Entry): string {
  if (isUtf8(fileNameRaw)) return fileNameRaw.toString().replaceAll('\\', '/');
  return yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
}

async function inflate(zip: yauzl.ZipFile, entry: yauzl.Entry, file: string): Promise<FileRange> {
  let checksum = 0;
  const source = await zip.openReadStreamPromise(entry).catch(damaged);
  await pipeline(
    source,
    async function* (blocks: AsyncIterable<Buffer>) {
      for await (const block of blocks) {
        checksum = crc32(block, checksum);
        yield block;
      }
    },
    createWriteStream(file, { highWaterMark: BLOCK_BYTES }),
  ).catch((cause: NodeJS.ErrnoException) => {
    if (cause.syscall === 'write') throw new ImporterFault(`it cannot be unpacked (${reasonOf(cause)})`, { cause });
    damaged(cause);
  });
  if (checksum !== entry.crc32) damaged('a checksum does not match');
  return { file, start: 0, size: entry.uncompressedSize };
}

function memberOf(zip: yauzl.ZipFile, entry: yauzl.Entry, range: FileRange): ArchiveMember {
  const { compressedSize, uncompressedSize, compressionMethod } = entry;
  async function extract(scratchFile: () => string): Promise<FileRange> {
    if (entry.isEncrypted()) throw new Error('it is encrypted; unpack the archive first');
    if (!entry.canDecodeFileData()) {
      throw new Error(`it is compressed by a method that is not read (${compressionMethod}); unpack the archive first`);
    }
    const most = BEST_DEFLATE_RATIO * compressedSize;
    if (uncompressedSize > most) throw cutShort("the archive's directory", uncompressedSize, most);
    if (compressionMethod !== STORED) return inflate(zip, entry, scratchFile());
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true }).catch(damaged);
    return subRange(range, fileDataStart, uncompressedSize);
  }
  return { name: nameOf(entry), unpackedBytes: uncompressedSize, extract };
}

/** The files of a zip archive, in its own order. Only its directory is read. */
export async function listArchive(range: FileRange): Promise<ArchiveMember[]> {
  const options = { autoClose: false, decodeStrings: false };
  const zip = await yauzl.fromRandomAccessReaderPromise(new RangeReader(range), range.size, options).catch(damaged);
  checkLimit(zip.entryCount, LIMITS.archiveFiles, 'files in an archive');
  const members: ArchiveMember[] = [];
  try {
    for await (const entry of zip.eachEntry()) members.push(memberOf(zip, entry, range));
  } catch (cause) {
    damaged(cause);
  }
  return members.filter(({ name }) => !name.endsWith('/') && !MAC_METADATA.test(name));
}
