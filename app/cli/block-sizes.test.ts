import { expect, test } from 'vitest';
import { blockThreadsOf, parseBlockSize } from './block-sizes';

const KERNELS = [
  { name: 'advance', occupancyLimit: 'grid' },
  { name: 'generate', occupancyLimit: 'threads' },
  { name: 'shade', occupancyLimit: 'registers' },
];
const threadsOf = (...texts) =>
  blockThreadsOf(
    texts.reduce((sizes, text) => parseBlockSize(text, sizes), []),
    KERNELS,
  );

test('a bare size is for every kernel with blocks, and a named one outranks it in either order', () => {
  expect(threadsOf('64')).toEqual({ generate: 64, shade: 64 });
  expect(threadsOf('shade=32', '64')).toEqual({ generate: 64, shade: 32 });
  expect(threadsOf('64', 'shade=32', 'shade=96')).toEqual({ generate: 64, shade: 96 });
});

test.each(['', '0', '48', '2048', '=64', 'shade=', 'shade'])('refuses "%s"', (text) => {
  expect(() => parseBlockSize(text)).toThrow(/multiple of 32/);
});
