import { expect, test } from 'vitest';
import { compareWithNsight, NCU_FLAGS } from './nsight';

const METRICS = NCU_FLAGS.at(-1).split(',');
const line = (cells) => cells.map((cell) => `"${cell}"`).join();
const run = (ns, lanes, bytes) =>
  line([0, 'tessera_shading_shade', '(128, 1, 1)', ns, 96, 660, 128, 31.25, lanes, bytes, bytes, 0, 5, 32, 16, 32]);
const LOG = [
  '==PROF== Connected to process 7',
  line(['ID', 'Kernel Name', 'Block Size', ...METRICS]),
  line(['', '', '', 'ns', 'register/thread']),
  run('1,000', 30, '1,000,000'),
  run('3,000', 10, '1,000,000'),
].join('\n');

const SHADE = {
  ...{ name: 'shade', role: 'shading', registers: 96, gridBlocks: 660, blockThreads: 128 },
  ...{ blocksPerMultiprocessor: 5, occupancy: 0.3125, occupancyLimit: 'registers' },
  ...{ activeLanes: 17, gigabytesPerSecond: 400 },
};

test("weighs Nsight's runs by their time, and sets them beside ours", () => {
  const rows = compareWithNsight(LOG, [SHADE, { name: 'display', role: 'film' }]);
  expect(rows.filter(({ agrees }) => !agrees)).toEqual([]);
  expect(rows).toContainEqual({ kernel: 'shade', figure: 'active lanes', nsight: 15, ours: 17, agrees: true });
  expect(rows).toContainEqual({ kernel: 'shade', figure: 'L2 GB/s', nsight: 500, ours: 400, agrees: true });
});

test('marks the exact figures that differ', () => {
  const rows = compareWithNsight(LOG, [{ ...SHADE, registers: 80, occupancyLimit: 'threads' }]);
  expect(rows.filter(({ agrees }) => !agrees).map(({ figure }) => figure)).toEqual(['registers', 'limited by']);
});

test('finds nothing in a log of errors', () => {
  expect(compareWithNsight('==ERROR== ERR_NVGPUCTRPERM\n', [SHADE])).toEqual([]);
});
