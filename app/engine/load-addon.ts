import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { Addon } from './addon';

/** Loads `<directory>/tessera.node`. */
export function loadAddon(directory: string): Addon {
  const file = resolve(directory, 'tessera.node');
  if (!existsSync(file))
    throw new Error(
      `The tracer is not built: ${file} is missing. Install Tessera again, or in a checkout run "npm run build".`,
    );
  try {
    return createRequire(file)(file) as Addon;
  } catch (cause) {
    throw new Error(`Cannot load the tracer from ${file}: ${(cause as Error).message}`, { cause });
  }
}
