import { afterEach, expect, test, vi } from 'vitest';
import { MAX_FRAME_SIDE } from '../../app/protocol/frames';
import { openFrameFile } from './frame-file';

function provideFile(bytes) {
  const handle = {
    getSize: () => bytes.length,
    read: (into, { at }) => into.set(bytes.subarray(at, at + into.length)),
  };
  const directory = { getFileHandle: () => ({ createSyncAccessHandle: () => handle }) };
  vi.stubGlobal('navigator', { storage: { getDirectory: () => directory } });
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  [1, 1],
  [1024, 512],
  [1921, 1081],
  [MAX_FRAME_SIDE, 33],
])('the strips of a frame of %i by %i pixels make it up exactly', async (width, height) => {
  const frame = Buffer.from(Uint32Array.from({ length: width * height }, (_, pixel) => pixel + 1).buffer);
  provideFile(frame);
  const readFrame = await openFrameFile();
  const drawn = Buffer.alloc(frame.length);
  for (const { top, pixels } of readFrame({ width, height })) {
    expect(pixels.length % (4 * width)).toBe(0);
    drawn.set(pixels, 4 * width * top);
  }
  expect(drawn.equals(frame)).toBe(true);
});
