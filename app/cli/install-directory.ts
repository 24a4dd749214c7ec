import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of the bundled script, which also holds the addon and the default light. */
export const INSTALL_DIRECTORY = dirname(fileURLToPath(import.meta.url));
