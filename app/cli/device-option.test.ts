import { expect, test, vi } from 'vitest';
import { useCard } from './device-option';

const twoCards = () => ({
  cudaCards: () => ['Small', 'Large'].map((name, at) => ({ name, totalBytes: 2 ** (32 + at) })),
  useCudaCard: vi.fn(),
});

test.each([
  [undefined, '1'],
  ['5,GPU-8f3a', 'GPU-8f3a'],
])('with CUDA_VISIBLE_DEVICES=%s, the programs that card 1 starts see only %s', (before, after) => {
  const [addon, environment] = [twoCards(), { CUDA_VISIBLE_DEVICES: before }];
  useCard(1, addon, environment);
  expect(addon.useCudaCard).toHaveBeenCalledWith(1);
  expect(environment.CUDA_VISIBLE_DEVICES).toBe(after);
});

test('a card that is not there is refused with the list of those that are', () => {
  expect(() => useCard(2, twoCards(), { CUDA_VISIBLE_DEVICES: '3,4' })).toThrow(
    /cuda:2: .*only cuda:0 \(Small, 4096 MB\), cuda:1 \(Large, 8192 MB\)\. CUDA_VISIBLE_DEVICES is "3,4"/,
  );
});
