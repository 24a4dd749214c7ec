import { describe, expect, it } from 'vitest';
import { blockErrors, blockNoise, enlarged, meanSquaredError, relativeSquaredError, seedVariance } from './image-error';

const greys = (values: number[], alpha = 1) => Float32Array.from(values.flatMap((grey) => [grey, grey, grey, alpha]));

describe('image errors', () => {
  it('averages squares over the colours, and leaves alpha out', () => {
    expect(meanSquaredError(greys([1, 5], 0), greys([2, 2]))).toBe(5);
    expect(relativeSquaredError(greys([0.1, 110]), greys([0, 100]))).toBeCloseTo((1 + 0.01) / 2, 5);
    expect(() => meanSquaredError(greys([1]), greys([1, 1]))).toThrow('differ in size');
  });

  it("takes the unbiased variance between seeds, whatever the images' mean", () => {
    expect(seedVariance([greys([9]), greys([10]), greys([14])])).toBe(7);
  });

  it("measures a block's noise against the mean of its own light and the image's", () => {
    const size = { width: 12, height: 4 };
    const halves = (left: number, right: number) =>
      greys(Array.from({ length: 48 }, (_, at) => (at % 12 < 8 ? left : right)));
    const noiseAt = (share: number) => blockNoise(halves(1.3, 4.3), halves(1, 4), size, share);
    expect(noiseAt(1)).toBeCloseTo(0.3 / 1.5, 5);
    expect(noiseAt(0.5)).toBeCloseTo(0.3 / 3, 5);
    expect(blockNoise(halves(0, 0), halves(0, 0), size, 1)).toBe(0);
  });

  it('enlarges a preview by repeating its pixels', () => {
    const picture = (values: number[]) => Uint8Array.from(greys(values));
    const large = enlarged(picture([1, 2]), { width: 2, height: 1 }, { width: 4, height: 2 });
    expect(large).toEqual(picture([1, 1, 2, 2, 1, 1, 2, 2]));
  });
});

describe('blockErrors', () => {
  it('sees a brighter block, and not noise that cancels within one', () => {
    const size = { width: 12, height: 8 };
    const reference = new Float32Array(4 * 12 * 8).fill(1);
    const image = reference.map((_, at) => ((at >> 2) % 12 < 8 ? 2 * ((at >> 2) % 2) : 2.1));
    expect(blockErrors(image, reference, size)).toEqual([expect.closeTo(0), expect.closeTo(1)]);
  });
});
