// How a slot lays its image on a surface.
import { isDeepStrictEqual } from 'node:util';
import { pick } from '../../document/fields';
import type { TextureSlot } from '../../document/material';

export type UvTransform = TextureSlot['transform'];
export type Mapping = Pick<TextureSlot, 'uvSet' | 'transform' | 'wrapU' | 'wrapV' | 'nearest'>;

/** Relative: a few roundings of a float. */
const NO_SHEAR = 1e-6;

export const mappingOf = (slot: Mapping): Mapping => ({
  ...pick(slot, ['uvSet', 'wrapU', 'wrapV', 'nearest']),
  // Adding zero turns -0 into 0.
  transform: slot.transform.map((value) => value + 0) as UvTransform,
});

export const isSameMapping = (a: Mapping, b: Mapping): boolean => isDeepStrictEqual(mappingOf(a), mappingOf(b));

export const determinantOf = ([a, b, , d, e]: UvTransform): number => a * e - b * d;

/** From the places in one image to those in another on the same surface, if the one decides the other. */
export function transformBetween(from: Mapping, to: Mapping): UvTransform | null {
  if (from.uvSet !== to.uvSet) return null;
  if (from.transform.every((value, at) => value === to.transform[at])) return [1, 0, 0, 0, 1, 0];
  const determinant = determinantOf(from.transform);
  if (determinant === 0) return null;
  const [a, b, c, d, e, f] = from.transform;
  return [0, 3].flatMap((row) => {
    const [p, q, r] = to.transform.slice(row);
    const [x, y] = [(p * e - q * d) / determinant, (q * a - p * b) / determinant];
    return [x, y, r - x * c - y * f];
  }) as UvTransform;
}

export const isSheared = ([a, b, , d, e]: UvTransform): boolean =>
  Math.abs(a * b + d * e) > NO_SHEAR * Math.hypot(a, d) * Math.hypot(b, e);

/** As KHR_texture_transform has it, less any shear. Undefined for no transform. */
export function textureTransformOf([a, b, c, d, e, f]: UvTransform) {
  if (a === 1 && e === 1 && !(b || c || d || f)) return undefined;
  // Within a quarter turn, so that a mirror is a negative scale and no rotation.
  const rotation = Math.atan(a || d ? -d / a : b / e) || 0;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return { offset: [c, f], rotation, scale: [cos * a - sin * d, sin * b + cos * e] };
}
