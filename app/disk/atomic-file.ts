// Files that end up either whole or as they were, through a kill or a power cut.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { isRunning } from './is-running';

type Piece = string | Uint8Array;

/** The names that this process is writing. In a container, a killed writer may well have had the same process id. */
const underWay = new Set<string>();

/** The file that `path` leads to, and how the names of its partial files start. */
function targetOf(path: string): { target: string; prefix: string } {
  const target = fs.existsSync(path) ? fs.realpathSync(path) : path;
  return { target, prefix: `.tessera-${createHash('sha256').update(basename(target)).digest('hex').slice(0, 12)}-` };
}

/** Removes what killed writers of `path` have left beside it. */
export function removeAbandoned(path: string): void {
  const { target, prefix } = targetOf(path);
  for (const name of fs.readdirSync(dirname(target)).filter((other) => other.startsWith(prefix))) {
    const writer = parseInt(name.slice(prefix.length));
    const inUse = writer === process.pid ? underWay.has(name) : isRunning(writer);
    if (!inUse) fs.rmSync(join(dirname(target), name), { force: true });
  }
}

/** A hidden file beside its target, named for that target and for its writer. */
class PartialFile {
  readonly path: string;
  private readonly target: string;
  private readonly descriptor: number;

  constructor(path: string) {
    const { target, prefix } = targetOf(path);
    removeAbandoned(path);
    this.target = target;
    this.path = join(dirname(target), `${prefix}${process.pid}-${randomUUID()}.partial`);
    this.descriptor = fs.openSync(this.path, 'wx');
    underWay.add(basename(this.path));
  }

  write(piece: Piece): void {
    fs.writeFileSync(this.descriptor, piece);
  }

  replaceTarget(): void {
    fs.fsyncSync(this.descriptor);
    fs.renameSync(this.path, this.target);
  }

  close(): void {
    underWay.delete(basename(this.path));
    fs.closeSync(this.descriptor);
    fs.rmSync(this.path, { force: true });
  }
}

/** Words a failure of the file system. Whatever else went wrong while making the pieces stays as it is. */
export function fileFailure(action: 'read' | 'write', path: string, cause: unknown): unknown {
  const reason = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason === undefined ? cause : new Error(`Cannot ${action} ${path}: ${reason}`, { cause });
}

/** With its parents. */
export function makeFolder(path: string): void {
  try {
    fs.mkdirSync(path, { recursive: true });
  } catch (cause) {
    throw fileFailure('write', path, cause);
  }
}

/** `fill` writes to a new, empty file, or has another program write to its path. That then replaces `path`. */
export async function fillAtomically(
  path: string,
  fill: (file: Pick<PartialFile, 'path' | 'write'>) => Promise<void>,
): Promise<void> {
  let file;
  try {
    file = new PartialFile(path);
    await fill(file);
    file.replaceTarget();
  } catch (cause) {
    throw fileFailure('write', path, cause);
  } finally {
    file?.close();
  }
}

/** Takes one piece at a time. A symbolic link is written through, and what a killed writer of `path` left is removed. */
export function writeAtomically(path: string, pieces: Iterable<Piece> | AsyncIterable<Piece>): Promise<void> {
  return fillAtomically(path, async (file) => {
    for await (const piece of pieces) file.write(piece);
  });
}

export function writeAtomicallySync(path: string, pieces: Iterable<Piece>): void {
  let file;
  try {
    file = new PartialFile(path);
    for (const piece of pieces) file.write(piece);
    file.replaceTarget();
  } catch (cause) {
    throw fileFailure('write', path, cause);
  } finally {
    file?.close();
  }
}
