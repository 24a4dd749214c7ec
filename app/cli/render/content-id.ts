import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import type { CachedFile } from '../../document/scene';

/** A cache file's kind and the version of its layout, which say nothing of what it holds. */
const PREAMBLE_BYTES = 8;
const PIECE_BYTES = 2 ** 20;

/** By path. A cache file never changes, and the frames of a sequence share most of theirs. */
const known = new Map<string, string>();

function hashFile(file: string): string {
  const piece = Buffer.allocUnsafe(PIECE_BYTES);
  const hash = createHash('sha256');
  const descriptor = openSync(file, 'r');
  try {
    for (let at = PREAMBLE_BYTES, size; (size = readSync(descriptor, piece, 0, piece.length, at)) > 0; at += size) {
      hash.update(piece.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest('hex');
}

/** Unlike a cache file's id, this stays the same when the importer's version rises. */
export function contentId({ file }: CachedFile): string {
  const id = known.get(file) ?? hashFile(file);
  known.set(file, id);
  return id;
}
