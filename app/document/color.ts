import type { Vec3 } from './vector';

/** With the weights of Rec. 709, in whatever unit the three are. */
export const greyOf = (red: number, green: number, blue: number): number =>
  0.2126 * red + 0.7152 * green + 0.0722 * blue;

export const mean = ([red, green, blue]: Vec3): number => (red + green + blue) / 3;
