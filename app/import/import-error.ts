import { getSystemErrorMap } from 'node:util';
import { plainText } from '../document/plain-text';
import { shownName } from './wording';

/** Why something failed, as a phrase. A system error loses its code and path, which the caller words better. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? error.message;
}

/** Our own fault and not the file's, so it fails the import and is never cached as a warning about a texture. */
export class ImporterFault extends Error {}

/** A side file that was not found. */
export class MissingFile extends Error {
  constructor(
    readonly reference: string,
    message: string,
  ) {
    super(message);
  }
}

function missingFileOf(error: unknown): string | undefined {
  if (error instanceof MissingFile) return shownName(error.reference);
  return error instanceof Error ? missingFileOf(error.cause) : undefined;
}

/** A file that cannot be opened. The message names the file and the cause, and is fit to show. */
export class ImportError extends Error {
  override readonly name = 'ImportError';
  /** The side file whose lack is the cause, by the name that `ReadChoices.located` takes. */
  readonly missingFile?: string;

  constructor(
    readonly path: string,
    cause: unknown,
  ) {
    super(plainText(`Cannot open ${path}: ${reasonOf(cause)}`), { cause });
    this.missingFile = missingFileOf(cause);
  }
}
