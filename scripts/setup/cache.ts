import { homedir } from 'node:os';
import { join } from 'node:path';

/** Holds downloaded tools for every checkout of this user. It is safe to delete. */
export const TOOL_CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tessera-tools');
