import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../testing/tiny-files';
import * as chunkSize from './chunk-size';
import { lineChunks, textOf, unitsOf } from './text-file';

test.each(['utf8', 'utf16le'])('%s text is cut after whole statements, and loses its byte-order mark', (encoding) => {
  const statements = ['v 1\r\n', 'f 1 \\ \r\n2 \\\n3\n', 'g a\r', 'g b'];
  const bytes = Buffer.from(`\uFEFF${statements.join('')}`, encoding);
  const file = scratchFolder().write('a.obj', bytes);
  const spy = vi.spyOn(chunkSize, 'CHUNK_BYTES', 'get').mockReturnValue(1);
  onTestFinished(() => spy.mockRestore());
  expect(lineChunks(textOf({ file, start: 0, size: bytes.length })).map(unitsOf)).toEqual(statements);
});
