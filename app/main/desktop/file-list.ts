// Carries the files of a command line that is too long to be handed from one start to another.
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const FLAG = /^--file-list=(.*tessera-files-[\da-f-]{36}\.json)$/;

/** Gives the flag that stands for these files, once. */
export function writeFileList(paths: string[]): string {
  const list = join(tmpdir(), `tessera-files-${randomUUID()}.json`);
  writeFileSync(list, JSON.stringify(paths), { mode: 0o600, flag: 'wx' });
  return `--file-list=${list}`;
}

/** Reads and removes the list that a command line names. Undefined if there is none to read. */
export function takeFileList(argv: string[]): string[] | undefined {
  const list = argv.map((argument) => FLAG.exec(argument)?.[1]).find(Boolean);
  if (!list) return undefined;
  try {
    const paths = z.array(z.string()).parse(JSON.parse(readFileSync(list, 'utf8')));
    rmSync(list);
    return paths;
  } catch {
    return undefined;
  }
}
