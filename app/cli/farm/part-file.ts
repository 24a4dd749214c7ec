// Part files, as docs/farm.md lays them out: an EXR, then the exact sums, an index and a footer.
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { fileFailure, writeAtomically } from '../../disk/atomic-file';
import type { Output } from '../../engine/film-passes';
import { pieceCountOf } from '../../engine/film-sums';
import { jobSchema, passesOf } from './job';

/** In the EXR's header. It tells a part that has lost its end from an ordinary image. */
export const PART_ATTRIBUTE = 'tesseraPart';

const MAGIC = Buffer.from('TSPT');
const EXR_MAGIC = Buffer.of(0x76, 0x2f, 0x31, 0x01);
const VERSION = 1;
/** Where each field of the footer starts. */
const AT = { indexBytes: 0, indexChecksum: 4, version: 8, magic: 12 };
const FOOTER_BYTES = AT.magic + MAGIC.length;
/** The attribute comes after the channels' names and a few short ones. */
const HEAD_BYTES = 4096;
const READ_BYTES = 2 ** 22;

const whole = z.int().min(0);

const indexSchema = z
  .object({
    job: jobSchema,
    range: z.object({ first: whole, last: whole }),
    device: z.enum(['cuda', 'cpu']),
    /** Merging takes these two from the part with sample 0. The others have no lists, and are not metered. */
    exposureStops: z.number(),
    lists: z.record(z.string(), z.array(z.string())).optional(),
    /** By output. `offsets` has the start of each piece, and the end of the last. */
    films: z.record(z.string(), z.object({ unitsPerRadiance: z.number().positive(), offsets: z.array(whole) })),
    /** Of all that comes before the index. */
    body: z.object({ bytes: whole, checksum: whole }),
  })
  .refine(({ job, range, films, body }) => {
    const isWhole = (offsets: number[] = []): boolean =>
      offsets.length === pieceCountOf(job) + 1 &&
      offsets.every((at, index) => at <= (offsets[index + 1] ?? body.bytes));
    const outputs = [...passesOf(job, range).keys()];
    return range.first <= range.last && range.last < job.spp && outputs.every((name) => isWhole(films[name]?.offsets));
  });

type Index = z.infer<typeof indexSchema>;
export type Part = Index & { path: string };

export interface PackedFilm {
  unitsPerRadiance: number;
  pieces: Uint8Array[];
}

/** `exr` must have PART_ATTRIBUTE as its first list. */
export function writePart(
  path: string,
  exr: Uint8Array[],
  packed: Map<Output, PackedFilm>,
  facts: Omit<Index, 'films' | 'body'>,
): Promise<void> {
  const all: Uint8Array[] = [];
  const body = { bytes: 0, checksum: 0 };
  const append = (piece: Uint8Array): number => {
    all.push(piece);
    body.checksum = crc32(piece, body.checksum);
    return (body.bytes += piece.length);
  };
  exr.forEach(append);
  const films: Index['films'] = {};
  for (const [output, { unitsPerRadiance, pieces }] of packed)
    films[output] = { unitsPerRadiance, offsets: [body.bytes, ...pieces.map(append)] };
  const index = Buffer.from(JSON.stringify({ ...facts, films, body } satisfies Index));
  const footer = Buffer.alloc(FOOTER_BYTES);
  footer.writeUInt32LE(index.length, AT.indexBytes);
  footer.writeUInt32LE(crc32(index), AT.indexChecksum);
  footer.writeUInt32LE(VERSION, AT.version);
  footer.set(MAGIC, AT.magic);
  return writeAtomically(path, [...all, index, footer]);
}

const damaged = (path: string, detail: string): Error => new Error(`${path} is a damaged part: ${detail}`);

type Read = (start: number, end: number) => Buffer;

/** A file is open only while it is read, since a job may have more parts than a process may have open files. */
function withFile<T>(path: string, use: (read: Read, size: number) => T): T {
  let descriptor: number | undefined;
  try {
    const opened = (descriptor = openSync(path, 'r'));
    const read: Read = (start, end) => {
      const bytes = Buffer.allocUnsafe(end - start);
      if (readSync(opened, bytes, { position: start }) < bytes.length) throw damaged(path, 'it is cut short');
      return bytes;
    };
    return use(read, fstatSync(opened).size);
  } catch (cause) {
    throw fileFailure('read', path, cause);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function withoutFooter(path: string, head: Buffer): Error {
  if (head.includes(`${PART_ATTRIBUTE}\0`))
    return damaged(path, 'it is cut short, or another program has saved it without its sums');
  const isExr = head.subarray(0, EXR_MAGIC.length).equals(EXR_MAGIC);
  const detail = isExr ? 'it was not rendered with --sample-range' : head.length ? 'it is no EXR file' : 'it is empty';
  return new Error(`${path} is not a part of a job: ${detail}`);
}

function parseIndex(path: string, bytes: Buffer): Index {
  try {
    return indexSchema.parse(JSON.parse(bytes.toString()));
  } catch {
    throw damaged(path, 'its index makes no sense');
  }
}

/** Reads the index alone. `verifyPart` checks the rest. */
export function readPart(path: string): Part {
  return withFile(path, (read, size) => {
    const end = Math.max(size - FOOTER_BYTES, 0);
    const footer = read(end, size);
    if (!footer.subarray(AT.magic).equals(MAGIC)) throw withoutFooter(path, read(0, Math.min(size, HEAD_BYTES)));
    const version = footer.readUInt32LE(AT.version);
    if (version !== VERSION)
      throw new Error(`${path} is a part of format ${version}, and this release reads ${VERSION}`);
    const start = end - footer.readUInt32LE(AT.indexBytes);
    const bytes = read(start < 0 ? end : start, end);
    if (crc32(bytes) !== footer.readUInt32LE(AT.indexChecksum)) throw damaged(path, "its index's checksum is wrong");
    const index = parseIndex(path, bytes);
    if (index.body.bytes !== start) throw damaged(path, 'its length is wrong');
    return { ...index, path };
  });
}

export function verifyPart({ path, body }: Part): void {
  withFile(path, (read) => {
    let checksum = 0;
    for (let at = 0; at < body.bytes; at += READ_BYTES)
      checksum = crc32(read(at, Math.min(at + READ_BYTES, body.bytes)), checksum);
    if (checksum !== body.checksum) throw damaged(path, 'its checksum is wrong');
  });
}

export function readPiece({ path, films }: Part, output: Output, index: number): Buffer {
  const { offsets } = films[output];
  return withFile(path, (read) => read(offsets[index], offsets[index + 1]));
}
