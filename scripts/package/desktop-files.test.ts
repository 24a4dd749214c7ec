import { expect, test } from 'vitest';
import { isTableFile, MODEL_EXTENSIONS, PROJECT_EXTENSION } from '../../app/document/file-kinds';
import { desktopEntry, mimePackage } from './desktop-files';

const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found).sort();

test('the desktop offers Tessera for projects and every model format, and for no table', () => {
  const expected = [PROJECT_EXTENSION, ...MODEL_EXTENSIONS.filter((extension) => !isTableFile(`a.${extension}`))];
  expect(matches(mimePackage(), /pattern="\*\.(\w+)"/g)).toEqual(expected.sort());
  const offered = /^MimeType=(.*)$/m.exec(desktopEntry('tessera'))[1];
  expect(matches(offered, /([^;]+);/g)).toEqual(matches(mimePackage(), /type="([^"]+)"/g));
});
