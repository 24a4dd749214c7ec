export type Vec3 = [number, number, number];

/** The top three rows of a 4 x 4 matrix, row by row: 12 numbers, with the translation at 3, 7 and 11. */
export type Affine = number[];

export interface Bounds {
  min: Vec3;
  max: Vec3;
}
