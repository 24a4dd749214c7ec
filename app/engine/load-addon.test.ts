import { expect, test } from 'vitest';
import { scratchFolder } from '../import/testing/tiny-files';
import { loadAddon } from './load-addon';

test('an addon that is missing or damaged is explained', () => {
  const { folder, write } = scratchFolder();
  expect(() => loadAddon(folder)).toThrow(/The tracer is not built.*npm run build/);
  write('tessera.node', 'not a library');
  expect(() => loadAddon(folder)).toThrow(/Cannot load the tracer from .*tessera\.node/);
});
