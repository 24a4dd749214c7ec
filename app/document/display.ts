import type { Vec3 } from './vector';

export const VIEW_TRANSFORMS = ['pbrNeutral', 'agx', 'aces', 'srgb'] as const;
export type ViewTransform = (typeof VIEW_TRANSFORMS)[number];

/** The light that should look white. */
export interface WhiteBalance {
  /** 2,000 to 15,000. */
  kelvin: number;
  /** -1 to 1. More makes the picture more magenta. */
  tint: number;
}

/** It changes nothing. */
export const NEUTRAL_WHITE: WhiteBalance = { kelvin: 6500, tint: 0 };

/** How the film becomes a picture. None of this touches the samples. */
export interface Display {
  exposureStops: number;
  /** The default is pbrNeutral. */
  viewTransform?: ViewTransform;
  whiteBalance?: WhiteBalance;
  /** Linear, 0 to 1. It is put behind a transparent film after the view transform, so it shows as exactly this. */
  backdrop?: Vec3;
}

/**
 * What a film can hold. Emission (with the backdrop), direct and indirect light add up to the beauty. The data that
 * follow them are of the first hit, and zero where there is none; a scalar is in all three channels.
 * - normal: the shading normal in scene space, -1 to 1, facing the camera.
 * - uv: the first set, in red and green.
 * - depth: metres along the camera's axis. Like the ids it is taken at the pixel's centre, so one sample is enough.
 * - objectId, materialId: 1 + the place of the instance's or the material's id, when those are sorted as UTF-8 bytes.
 */
export const FILM_OUTPUTS = [
  'beauty',
  'emission',
  'direct',
  'indirect',
  'basecolor',
  'normal',
  'depth',
  'roughness',
  'metalness',
  'uv',
  'objectId',
  'materialId',
  'traversalCost',
] as const;
export type FilmOutput = (typeof FILM_OUTPUTS)[number];
