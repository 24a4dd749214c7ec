/** How a render compares with another of the same scene, in units of the noise between two seeds. */
export interface Agreement {
  /** Of the mean brightness. */
  meanRatio: number;
  /** The RMS difference over that of the noise. It is 1 for an equal render with another seed. */
  noiseRatio: number;
}

/** Far wider than chance at 1080p, and far narrower than a missing bounce, texture or light. */
const MEAN_WITHIN = 0.005;
const NOISE_WITHIN = 0.03;

const isColor = (index: number): boolean => index % 4 !== 3;

function sum(rgba: Float32Array, term: (value: number, index: number) => number): number {
  return rgba.reduce((total, value, index) => (isColor(index) ? total + term(value, index) : total), 0);
}

/** `twin` is `reference` with another seed. */
export function compareImages(image: Float32Array, reference: Float32Array, twin: Float32Array): Agreement {
  const total = (rgba: Float32Array): number => sum(rgba, (value) => value);
  const mean = total(reference) / (reference.length * 0.75);
  // Compressed, so that a few bright pixels do not decide the figure.
  const compress = (value: number): number => value / (value + mean);
  const distance = (rgba: Float32Array): number =>
    Math.sqrt(sum(rgba, (value, index) => (compress(value) - compress(reference[index])) ** 2));
  return { meanRatio: total(image) / total(reference), noiseRatio: distance(image) / distance(twin) };
}

export function agrees({ meanRatio, noiseRatio }: Agreement): boolean {
  return Math.abs(meanRatio - 1) <= MEAN_WITHIN && noiseRatio <= 1 + NOISE_WITHIN;
}
