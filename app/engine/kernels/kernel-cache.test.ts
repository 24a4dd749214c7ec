import { mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { KernelCache } from './kernel-cache';

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tessera-kernels-'));
  return () => rmSync(folder, { recursive: true });
});

test.each([
  ['cut short', (text) => text.slice(0, -1)],
  ['changed', (text) => text.replace('"registers":96', '"registers":97')],
  ['emptied', () => ''],
])('a file that has been %s is absent, and can be written again', (_, damage) => {
  const cache = new KernelCache(folder);
  cache.write('key', { registers: 96 });
  expect([cache.read('key'), cache.read('other')]).toEqual([{ registers: 96 }, null]);
  const path = join(folder, readdirSync(folder)[0]);
  writeFileSync(path, damage(readFileSync(path, 'utf8')));
  expect(cache.read('key')).toBeNull();
  cache.write('key', { registers: 80 });
  expect(cache.read('key')).toEqual({ registers: 80 });
});

test('a folder that cannot be made holds nothing', () => {
  writeFileSync(join(folder, 'file'), '');
  const cache = new KernelCache(join(folder, 'file/kernels'));
  cache.write('key', {});
  expect(cache.read('key')).toBeNull();
});

test('past its limit it drops the least used of its own files', () => {
  const cache = new KernelCache(folder, 2500);
  const value = { image: 'x'.repeat(1000) };
  writeFileSync(join(folder, 'notes.txt'), 'y'.repeat(5000));
  for (const key of ['used', 'unused']) cache.write(key, value);
  for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1);
  cache.read('used');
  cache.write('new', value);
  expect(['used', 'unused', 'new'].map((key) => cache.read(key))).toEqual([value, null, value]);
  expect(readdirSync(folder)).toContain('notes.txt');
});
