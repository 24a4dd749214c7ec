import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { FRAME_FILE_MARK } from '../protocol/frames';
import { createRunDirectory, findFrameFile } from './run-directory';

let parent;
beforeEach(() => void (parent = mkdtempSync(join(tmpdir(), 'tessera-test-'))));
afterEach(() => rmSync(parent, { recursive: true }));

test('what an ended run left is removed, and nothing else is', () => {
  const endedPid = spawnSync(process.execPath, ['--version']).pid;
  const kept = [`tessera-run-${process.pid}-abcdef`, `tessera-run-${endedPid}-notes.txt`];
  for (const name of [...kept, `tessera-run-${endedPid}-abcdef`]) mkdirSync(join(parent, name));
  const created = basename(createRunDirectory([parent]));
  expect(readdirSync(parent).sort()).toEqual([...kept, created].sort());
});

test('the frame file is found by its content', () => {
  mkdirSync(join(parent, 'deep'));
  writeFileSync(join(parent, 'same size'), 'x'.repeat(FRAME_FILE_MARK.length));
  expect(() => findFrameFile(parent)).toThrow('frame file');
  writeFileSync(join(parent, 'deep/0001'), FRAME_FILE_MARK);
  expect(findFrameFile(parent)).toBe(join(parent, 'deep/0001'));
});

test("a runtime folder that cannot be written, such as another user's, gives way to the next", () => {
  expect(dirname(createRunDirectory([join(parent, 'absent'), parent]))).toBe(parent);
  expect(() => createRunDirectory([join(parent, 'absent')])).toThrow(/^Cannot write .*absent: no such file/);
});
