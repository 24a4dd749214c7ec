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

test('a bare size of 512 is not refused for the sake of the one kernel that cannot take it', () => {
  const large = {
    name: 'large',
    occupancyLimit: 'registers',
    registers: 168,
    blockThreads: 128,
    blocksPerMultiprocessor: 3,
  };
  expect(blockThreadsOf([{ threads: 512 }], [...KERNELS, large])).toEqual({ generate: 512, shade: 512, large: 384 });
  expect(blockThreadsOf([{ kernel: 'large', threads: 512 }], [large])).toEqual({ large: 512 });
});

test.each(['', '0', '48', '2048', '=64', 'shade=', 'shade'])('refuses "%s"', (text) => {
  expect(() => parseBlockSize(text)).toThrow(/multiple of 32/);
});
