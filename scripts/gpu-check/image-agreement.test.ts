import { expect, test } from 'vitest';
import { agrees, compareImages } from './image-agreement';

function noisy(seed, brightness = () => 1) {
  let state = seed;
  const next = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return Float32Array.from({ length: 400_000 }, (_, index) => brightness(index) * (0.5 + next()));
}

const judge = (image) => agrees(compareImages(image, noisy(1), noisy(2)));

test('another seed agrees', () => {
  expect(judge(noisy(3))).toBe(true);
});

test('a brighter image, moved light and NaN do not', () => {
  expect(judge(noisy(3, () => 1.01))).toBe(false);
  expect(judge(noisy(3, (index) => (index < 200_000 ? 0.8 : 1.2)))).toBe(false);
  expect(judge(noisy(3, (index) => (index === 8 ? NaN : 1)))).toBe(false);
});
