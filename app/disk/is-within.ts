import { join, sep } from 'node:path';

/** Whether `path` is the folder or lies under it, by their names alone. */
export const isWithin = (folder: string, path: string): boolean => join(path, sep).startsWith(join(folder, sep));
