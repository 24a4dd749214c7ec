import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { writeAtomicallySync } from '../../disk/atomic-file';

const DEFAULT_LIMIT_BYTES = 64 * 2 ** 20;
/** Nothing else is ever deleted. */
const OWN_FILE = /^[0-9a-f]{64}\.kernel$/;

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex');

function defaultDirectory(): string {
  const { TESSERA_CACHE_DIR, XDG_CACHE_HOME } = process.env;
  return join(TESSERA_CACHE_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'tessera'), 'kernels');
}

/**
 * Compiled kernels and measured choices, as plain data by key. It only saves time, so it never fails: a file that is
 * damaged or cannot be read is absent, and one that cannot be written is left out.
 */
export class KernelCache {
  constructor(
    private readonly directory = defaultDirectory(),
    private readonly limitBytes = DEFAULT_LIMIT_BYTES,
  ) {}

  read<Value>(key: string): Value | null {
    let value: Value | null = null;
    try {
      const [digest, json] = readFileSync(this.pathOf(key), 'utf8').split('\n');
      if (digest === digestOf(key + json)) value = JSON.parse(json) as Value;
      utimesSync(this.pathOf(key), new Date(), new Date());
    } catch {
      // A cache that can only be read still serves.
    }
    return value;
  }

  write(key: string, value: object): void {
    const json = JSON.stringify(value);
    try {
      mkdirSync(this.directory, { recursive: true });
      writeAtomicallySync(this.pathOf(key), [`${digestOf(key + json)}\n${json}`]);
      this.dropLeastUsed();
    } catch {
      // The next run does the work again.
    }
  }

  private pathOf(key: string): string {
    return join(this.directory, `${digestOf(key)}.kernel`);
  }

  private dropLeastUsed(): void {
    const files = readdirSync(this.directory)
      .filter((name) => OWN_FILE.test(name))
      .map((name) => ({ name, ...statSync(join(this.directory, name)) }));
    let bytes = 0;
    for (const { name, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      if ((bytes += size) > this.limitBytes) rmSync(join(this.directory, name), { force: true });
    }
  }
}
