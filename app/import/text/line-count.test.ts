import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../testing/tiny-files';
import * as chunkSize from './chunk-size';
import { mostLines } from './line-count';

test.each([1, 2, 3, 4, 5, 7, 4096])('lines of every ending are counted in blocks of %i bytes', (bytes) => {
  const spy = vi.spyOn(chunkSize, 'CHUNK_BYTES', 'get').mockReturnValue(bytes);
  onTestFinished(() => spy.mockRestore());
  const { write } = scratchFolder();
  const count = (text) => mostLines({ file: write('a.txt', text), start: 0, size: Buffer.byteLength(text) });
  const lines = 'a\r\n\n\n\n\n\u010a\u010d\t\rb\r\r\n'.repeat(4);
  expect([count(''), count(lines), count(`${lines}end`)]).toEqual([0, 32, 33]);
});
