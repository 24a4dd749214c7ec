import { expect, it } from 'vitest';
import { rendersFor, scoreOf } from './speed-score';

/** Renders of one pixel, at 20 samples a second after 3 s of set-up. */
const rendersOf = (values: number[]) =>
  rendersFor(8).map(({ samples }, index) => ({
    samples,
    seconds: 3 + samples / 20,
    film: new Float32Array(4).fill(values[index]),
  }));

it('leaves set-up out of the rate, and brightness out of the noise', () => {
  const score = { samplesPerSecond: expect.closeTo(20), noise: expect.closeTo(4) };
  expect(scoreOf(rendersOf([0, 1, 3, 2]))).toEqual({ ...score, brightness: 2 });
  expect(scoreOf(rendersOf([0, 4, 12, 8]))).toEqual({ ...score, brightness: 8 });
});

it('gives each render a seed of its own', () => {
  expect(new Set(rendersFor(8).map(({ seed }) => seed)).size).toBe(4);
});

it('refuses a black image', () => {
  expect(() => scoreOf(rendersOf([0, 0, 0, 0]))).toThrow('No light');
});
