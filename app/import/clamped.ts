/** Keeps products of radiance within a float. */
export const LARGEST_FACTOR = 1e12;

/** A number from a file, brought into its range. `fallback` stands in for one that is missing or NaN. */
export function clamped(value: number | undefined, fallback: number, min: number, max: number): number {
  return value === undefined || Number.isNaN(value) ? fallback : Math.min(Math.max(value, min), max);
}
