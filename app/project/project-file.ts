import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { z } from 'zod';
import { DEFAULT_SETTINGS } from '../document/document';
import { fileExtension, PROJECT_EXTENSION } from '../document/file-kinds';
import { plainText } from '../document/plain-text';
import { fileFailure, writeAtomicallySync } from '../disk/atomic-file';
import { isWithin } from '../disk/is-within';
import { withPaths, type Project } from './project';
import { PROJECT_FORMAT, PROJECT_VERSION, projectSchema } from './project-schema';

const BUNDLED = 'bundled:';
const LARGEST_MB = 256;

export const isProjectPath = (path: string): boolean => fileExtension(path) === PROJECT_EXTENSION;

/** With links followed, as far as the path exists. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  const folder = dirname(resolve(path));
  // On Windows even the drive may be missing.
  return folder === path ? path : join(realPath(folder), basename(path));
}

/** A link to a project is saved through, so its paths start from where the file really is. */
const folderOf = (path: string): string => dirname(realPath(path));

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new Error(`It is damaged, or is not JSON in UTF-8 (${plainText((cause as Error).message)}).`, { cause });
  }
}

/** The same project in the present version of the format. */
function upToDate(json: unknown): unknown {
  const { data } = z.looseObject({ format: z.literal(PROJECT_FORMAT), version: z.number() }).safeParse(json);
  if (!data) throw new Error('It is not a Tessera project.');
  if (data.version > PROJECT_VERSION) {
    throw new Error(
      `A newer Tessera saved it, in format version ${data.version}; this one reads up to version ${PROJECT_VERSION}. Update Tessera to open it.`,
    );
  }
  // Versions 2 and 3 only added fields, which have defaults.
  return data.version === 1 || data.version === 2 ? { ...data, version: 3 } : data;
}

function readBytes(path: string): Buffer {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('It is not a file.');
    if (stats.size > LARGEST_MB * 2 ** 20) throw new Error(`It is larger than the limit of ${LARGEST_MB} MB.`);
    return readFileSync(path);
  } catch (cause) {
    throw fileFailure('read', path, cause);
  }
}

/** All its paths become absolute. `assets` is the folder of what comes with Tessera. What it throws is fit to show. */
export function readProject(path: string, assets: string): Project {
  const { data, error } = projectSchema.safeParse(upToDate(parseJson(readBytes(path))));
  if (error) {
    const [{ path: field, message }] = error.issues;
    throw new Error(plainText(`It is damaged at "${field.join('.')}": ${message}.`));
  }
  const folder = folderOf(path);
  return withPaths({ ...data, settings: { ...DEFAULT_SETTINGS, ...data.settings } }, (given) =>
    given.startsWith(BUNDLED) ? join(assets, given.slice(BUNDLED.length)) : resolve(folder, given),
  );
}

/** Vectors and colours go on one line each. JSON holds no line break within a string, so this meets no name. */
function readable(value: unknown): string {
  const lists = /\[\n[-+.\de,\s]+\]/g;
  return JSON.stringify(value, null, 2).replace(lists, (list) => list.replace(/\s+/g, '').replaceAll(',', ', '));
}

/** With forward slashes on every system, so that a project saved on one opens on another. */
const pathFrom = (folder: string, file: string): string => relative(folder, file).replaceAll(sep, '/');

/** The file is replaced whole or not at all. */
export function writeProject(path: string, project: Project, assets: string): void {
  const folder = folderOf(path);
  const portable = withPaths(project, (file) => {
    if (isWithin(assets, file)) return BUNDLED + pathFrom(assets, file);
    const real = join(realPath(dirname(file)), basename(file));
    return `${isWithin(folder, real) ? './' : ''}${pathFrom(folder, real)}`;
  });
  const text = `${readable({ format: PROJECT_FORMAT, version: PROJECT_VERSION, ...portable })}\n`;
  if (Buffer.byteLength(text) > LARGEST_MB * 2 ** 20) throw new Error(`It would pass the limit of ${LARGEST_MB} MB.`);
  writeAtomicallySync(path, [text]);
}
