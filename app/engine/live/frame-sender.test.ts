import { EventEmitter } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { onFullDisk } from '../../disk/testing/full-disk';
import { FrameSender } from './frame-sender';

function connectPage(sender) {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'frame');
  writeFileSync(file, '');
  const messages = [];
  const port = Object.assign(new EventEmitter(), { postMessage: (m) => messages.push(m), start() {}, close: vi.fn() });
  sender.connect(port, file);
  return { port, messages, pixels: () => [...readFileSync(file)] };
}

const send = (sender, generation) =>
  sender.sendFrame({ generation, width: 1, height: 1 }, (pixels) => pixels.fill(generation));

test('the file is left alone while the page reads it, and then the latest frame wins', () => {
  const sender = new FrameSender();
  const { port, messages, pixels } = connectPage(sender);
  for (const generation of [1, 2, 3]) send(sender, generation);
  expect(pixels()).toEqual([1, 1, 1, 1]);
  port.emit('message');
  expect(pixels()).toEqual([3, 3, 3, 3]);
  port.emit('message');
  expect(messages.map(({ header }) => header.generation)).toEqual([1, 3]);
});

test('a new page gets the last frame and status, though the old one never answered', () => {
  const sender = new FrameSender();
  const old = connectPage(sender);
  send(sender, 7);
  sender.sendStatus({ activity: 'done' });
  const { messages, pixels } = connectPage(sender);
  expect(old.port.close).toHaveBeenCalled();
  expect(pixels()).toEqual([7, 7, 7, 7]);
  expect(messages).toMatchObject([{ header: { generation: 7 } }, { status: { activity: 'done' } }]);
});

test('a frame that cannot be written is a warning, given once, and the next one that can be goes out', async () => {
  const warn = vi.fn();
  const sender = new FrameSender(warn);
  const { messages, pixels } = connectPage(sender);
  await onFullDisk(() => [1, 2].forEach((generation) => send(sender, generation)), 2);
  expect(warn.mock.calls).toEqual([['Frames cannot reach the window', expect.stringMatching(/frame: file too large/)]]);
  send(sender, 3);
  expect([messages.map(({ header }) => header.generation), pixels()]).toEqual([[3], [3, 3, 3, 3]]);
});
