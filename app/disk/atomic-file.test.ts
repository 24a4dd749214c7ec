import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../import/testing/tiny-files';
import { writeAtomically, writeAtomicallySync } from './atomic-file';
import { onFullDisk } from './testing/full-disk';

test('a failure on the way keeps the old file, and the error as it was', async () => {
  const { folder, write } = scratchFolder();
  const path = write('file', 'old');
  const fault = Object.assign(new Error('lost'), { code: 'deviceFault' });
  function* pieces() {
    yield 'new';
    throw fault;
  }
  expect(() => writeAtomicallySync(path, pieces())).toThrow(fault);
  await expect(writeAtomically(path, pieces())).rejects.toBe(fault);
  expect(readFileSync(path, 'utf8')).toBe('old');
  expect(readdirSync(folder)).toEqual(['file']);
});

test('writes through a link, and two writers do not mix', async () => {
  const { folder, write } = scratchFolder();
  const [path, link] = [write('file', 'old'), join(folder, 'link')];
  symlinkSync(path, link);
  await Promise.all([writeAtomically(link, ['a', 'a']), writeAtomically(link, ['b', 'b'])]);
  expect(readFileSync(path, 'utf8')).toMatch(/^(aa|bb)$/);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

test("removes a dead writer's partial file, and leaves a live one's", () => {
  const { folder, write } = scratchFolder();
  let partial;
  function* looking() {
    [partial] = readdirSync(folder);
    yield '';
  }
  writeAtomicallySync(join(folder, 'file'), looking());
  const writers = [spawnSync('true').pid, process.pid, process.ppid];
  const names = writers.map((writer) => partial.replace(`-${process.pid}-`, `-${writer}-`));
  for (const name of names) write(name, 'half');
  writeAtomicallySync(join(folder, 'file'), ['whole']);
  expect(readdirSync(folder).sort()).toEqual([names[2], 'file']);
});

test('a full disk keeps the old file, leaves no other, and is named as the cause', async () => {
  const { folder, write } = scratchFolder();
  const path = write('file', 'old');
  const refusal = `Cannot write ${path}: file too large`;
  await onFullDisk(async () => {
    expect(() => writeAtomicallySync(path, ['fits', ', and this does not'])).toThrow(refusal);
    await expect(writeAtomically(path, ['more than fits'])).rejects.toThrow(refusal);
  });
  expect([readFileSync(path, 'utf8'), readdirSync(folder)]).toEqual(['old', ['file']]);
});
