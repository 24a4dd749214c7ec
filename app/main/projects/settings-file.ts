// The small JSON files in the user's settings folder.
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { z } from 'zod';
import { makeFolder, writeAtomicallySync } from '../../disk/atomic-file';
import { messageOf } from '../../protocol/rpc';
import { notify } from '../state/notices';
import type { MainStore } from '../state/store';

/** Null for a file that is missing, damaged or of another version. */
export function readSettings<T>(file: string, schema: z.ZodType<T>): T | null {
  try {
    return schema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return null;
  }
}

/** A failure keeps the old file, and becomes a warning with the title `otherwise`. */
export function writeSettings(store: MainStore, file: string, settings: object, otherwise: string): void {
  try {
    makeFolder(dirname(file));
    writeAtomicallySync(file, [JSON.stringify(settings, null, 2)]);
  } catch (error) {
    notify(store, 'warning', otherwise, messageOf(error));
  }
}
