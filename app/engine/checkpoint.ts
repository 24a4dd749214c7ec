// Checkpoint files, as docs/command-line.md lays them out. Every later release must still read each version.
import { createHash } from 'node:crypto';
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { SUM_BYTES_PER_PIXEL, type FilmState, type NativeTracer, type View } from './addon';
import { fileFailure, writeAtomicallySync } from '../disk/atomic-file';
import { sumBuffers, type FilmSize } from './film-sums';

export { checkpointKey } from './checkpoint-key';

const REFUSALS = {
  otherRender: 'is the checkpoint of another render',
  damaged: 'is a damaged checkpoint',
  newerFormat: 'is a checkpoint from a newer release of Tessera',
  notACheckpoint: 'is not a checkpoint',
};

export class CheckpointError extends Error {
  constructor(
    readonly reason: keyof typeof REFUSALS,
    path: string,
    detail: string,
  ) {
    super(`${path} ${REFUSALS[reason]}: ${detail}`);
  }
}

interface CheckpointHeader extends FilmSize {
  state: FilmState;
  keyHash: Buffer;
}

const MAGIC = Buffer.from('TSCK');
const VERSION = 1;
/** Where each field of the header starts. */
const AT = { version: 4, width: 8, height: 12, startedItems: 16, unitsPerRadiance: 24, keyHash: 32, checksum: 64 };
const CHECKSUM_BYTES = 4;
const HEADER_BYTES = AT.checksum + CHECKSUM_BYTES;

const hashOf = (key: string): Buffer => createHash('sha256').update(key).digest();

function checksumBytes(checksum: number): Buffer {
  const bytes = Buffer.alloc(CHECKSUM_BYTES);
  bytes.writeUInt32LE(checksum);
  return bytes;
}

function* encode(tracer: NativeTracer, key: string, size: FilmSize): Generator<Buffer> {
  const { startedItems, unitsPerRadiance } = tracer.filmState();
  const header = Buffer.alloc(AT.checksum);
  header.set(MAGIC);
  header.writeUInt32LE(VERSION, AT.version);
  header.writeUInt32LE(size.width, AT.width);
  header.writeUInt32LE(size.height, AT.height);
  header.writeBigUInt64LE(BigInt(startedItems), AT.startedItems);
  header.writeDoubleLE(unitsPerRadiance, AT.unitsPerRadiance);
  header.set(hashOf(key), AT.keyHash);
  yield* [header, checksumBytes(crc32(header))];
  let checksum = 0;
  for (const { firstPixel, sums } of sumBuffers(size)) {
    tracer.readSums(firstPixel, sums);
    checksum = crc32(sums, checksum);
    yield sums;
  }
  yield checksumBytes(checksum);
}

/** The film must be settled. */
export function writeCheckpoint(tracer: NativeTracer, path: string, key: string, view: FilmSize): void {
  writeAtomicallySync(path, encode(tracer, key, view));
}

function readNext(descriptor: number, bytes: Buffer): Buffer {
  return bytes.subarray(0, readSync(descriptor, bytes));
}

function readHeader(descriptor: number, path: string): CheckpointHeader {
  const bytes = readNext(descriptor, Buffer.alloc(HEADER_BYTES));
  if (!bytes.subarray(0, AT.version).equals(MAGIC)) {
    throw new CheckpointError('notACheckpoint', path, bytes.length === 0 ? 'it is empty' : 'it starts differently');
  }
  if (bytes.length < HEADER_BYTES) throw new CheckpointError('damaged', path, 'it ends within its header');
  const version = bytes.readUInt32LE(AT.version);
  if (version > VERSION) {
    throw new CheckpointError('newerFormat', path, `its format is ${version}, and this release reads up to ${VERSION}`);
  }
  if (crc32(bytes.subarray(0, AT.checksum)) !== bytes.readUInt32LE(AT.checksum)) {
    throw new CheckpointError('damaged', path, "its header's checksum is wrong");
  }
  const [width, height] = [bytes.readUInt32LE(AT.width), bytes.readUInt32LE(AT.height)];
  const whole = HEADER_BYTES + width * height * SUM_BYTES_PER_PIXEL + CHECKSUM_BYTES;
  const { size } = fstatSync(descriptor);
  if (size !== whole) throw new CheckpointError('damaged', path, `it has ${size} bytes, and should have ${whole}`);
  const startedItems = Number(bytes.readBigUInt64LE(AT.startedItems));
  const state = { startedItems, unitsPerRadiance: bytes.readDoubleLE(AT.unitsPerRadiance) };
  return { width, height, state, keyHash: bytes.subarray(AT.keyHash, AT.checksum) };
}

/** Hands `use` the open file, at its sums, if the header is right. Null if there is no such file. */
function openCheckpoint(
  path: string,
  size: FilmSize,
  key?: string,
  use?: (state: FilmState, descriptor: number) => void,
): FilmState | null {
  if (!existsSync(path)) return null;
  let descriptor;
  try {
    descriptor = openSync(path, 'r');
    const { width, height, state, keyHash } = readHeader(descriptor, path);
    if (width !== size.width || height !== size.height) {
      throw new CheckpointError('otherRender', path, `its image is ${width}x${height}`);
    }
    if (key !== undefined && !keyHash.equals(hashOf(key))) {
      throw new CheckpointError('otherRender', path, 'its scene, light, camera, bounces, seed or kind of image differ');
    }
    use?.(state, descriptor);
    return state;
  } catch (cause) {
    throw fileFailure('read', path, cause);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Makes the checks that need only the header. Null if there is no such file. */
export const peekCheckpoint: (path: string, size: FilmSize, key?: string) => FilmState | null = openCheckpoint;

function loadSums(tracer: NativeTracer, descriptor: number, path: string, size: FilmSize): void {
  let checksum = 0;
  for (const { firstPixel, sums } of sumBuffers(size)) {
    checksum = crc32(readNext(descriptor, sums), checksum);
    tracer.writeSums(firstPixel, sums);
  }
  if (!readNext(descriptor, Buffer.alloc(CHECKSUM_BYTES)).equals(checksumBytes(checksum))) {
    throw new CheckpointError('damaged', path, "its samples' checksum is wrong");
  }
}

/** Puts the film of `view`, which the tracer holds, at the file's state. Null if there is no such file. A throw clears it. */
export function restoreCheckpoint(tracer: NativeTracer, path: string, key: string, view: View): FilmState | null {
  try {
    return openCheckpoint(path, view, key, (state, descriptor) => {
      tracer.restoreFilm(state);
      loadSums(tracer, descriptor, path, view);
    });
  } catch (error) {
    tracer.setView(view);
    throw error;
  }
}
