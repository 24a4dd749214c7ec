// Slider tracks that several panels share.

export const TURN_SLIDER = { decimals: 0, slider: { min: -180, max: 180, step: 1 } };
export const SHARE_SLIDER = { decimals: 2, slider: { min: 0, max: 1, step: 0.01 } };
export const INDEX_SLIDER = { decimals: 3, slider: { min: 1, max: 3, step: 0.005 } };
export const ANISOTROPY_SLIDER = { decimals: 2, slider: { min: -0.95, max: 0.95, step: 0.01 } };
export const FRAME_RATES = [12, 15, 24, 25, 30, 48, 50, 60];
export const SAMPLE_STOPS = Array.from({ length: 17 }, (_, power) => 2 ** power);

/** Values from `least` to `most`, each the same factor over the last. */
export function geometricStops(least: number, most: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => least * (most / least) ** (index / (count - 1)));
}

/** Enough to show three figures of a number as large as `value`. */
export function decimalsFor(value: number): number {
  return Math.min(Math.max(2 - Math.floor(Math.log10(value || 1)), 0), 12);
}
