import { readdirSync } from 'node:fs';
import { extname, join } from 'node:path';

export function nativeSources(extensions = ['.h', '.cpp', '.cu']): string[] {
  return readdirSync('native', { recursive: true, encoding: 'utf8' })
    .filter((path) => extensions.includes(extname(path)))
    .map((path) => join('native', path));
}
