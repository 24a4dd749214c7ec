import { getSystemErrorMap } from 'node:util';
import { plainText } from '../document/plain-text';

/** Why something failed, as a phrase. A system error loses its code and path, which the caller words better. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? error.message;
}

/** Our own fault and not the file's, so it fails the import and is never cached as a warning about a texture. */
export class ImporterFault extends Error {}

/** A file that cannot be opened. The message names the file and the cause, and is fit to show. */
export class ImportError extends Error {
  override readonly name = 'ImportError';

  constructor(
    readonly path: string,
    cause: unknown,
  ) {
    super(plainText(`Cannot open ${path}: ${reasonOf(cause)}`), { cause });
  }
}
