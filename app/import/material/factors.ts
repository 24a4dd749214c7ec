import { isDeepStrictEqual } from 'node:util';
import { LAYER_DEFAULTS, MATERIAL_RANGES, type MaterialLayers, type MaterialNumber } from '../../document/material';
import type { Vec3 } from '../../document/vector';
import { LARGEST_FACTOR, clamped } from '../clamped';
import { DEFAULT_FACTORS, type MaterialFactors } from './material-request';

const LARGEST_IOR = 1000;
/** An Abbe number of 0.2, where real materials end at about 10. */
const LARGEST_DISPERSION = 100;
/** Films lose their colours at a small part of this. */
const THICKEST_FILM_NM = 1e5;
/** Light goes straight through any model at the one end, and stays where it came in at the other. */
export const SCATTER_RADIUS = { min: 1e-9, max: 1e6 };

const DEFAULTS = { ...DEFAULT_FACTORS, ...LAYER_DEFAULTS };
type NameOf<T> = {
  [Name in keyof typeof DEFAULTS]-?: (typeof DEFAULTS)[Name] extends T ? Name : never;
}[keyof typeof DEFAULTS];

function withoutDefaults(layers: MaterialLayers): Partial<MaterialLayers> {
  return Object.fromEntries(
    Object.entries(layers).filter(
      ([name, value]) => !isDeepStrictEqual(value, LAYER_DEFAULTS[name as keyof MaterialLayers]),
    ),
  );
}

/** Fills in what a reader left out or could not read, and brings each value into its range. */
export function completeFactors(given: Partial<MaterialFactors>): MaterialFactors {
  const scalar = (name: NameOf<number>, min = 0, max = 1): number => clamped(given[name], DEFAULTS[name], min, max);
  const color = (name: NameOf<Vec3>, max = 1, min = 0): Vec3 =>
    DEFAULTS[name].map((fallback, channel) => clamped(given[name]?.[channel], fallback, min, max)) as Vec3;
  const ranged = (name: NameOf<number> & MaterialNumber): number =>
    scalar(name, MATERIAL_RANGES[name].min, MATERIAL_RANGES[name].max);
  const thickness = (end: number): number =>
    clamped(given.iridescenceThickness?.[end], DEFAULTS.iridescenceThickness[end], 0, THICKEST_FILM_NM);
  return {
    baseColor: color('baseColor'),
    opacity: scalar('opacity'),
    alphaMode: given.alphaMode ?? DEFAULTS.alphaMode,
    alphaCutoff: scalar('alphaCutoff', 0, LARGEST_FACTOR),
    metallic: scalar('metallic'),
    roughness: scalar('roughness'),
    normalScale: scalar('normalScale', -LARGEST_FACTOR, LARGEST_FACTOR),
    emission: color('emission', LARGEST_FACTOR),
    specular: scalar('specular'),
    specularColor: color('specularColor', LARGEST_FACTOR),
    ior: scalar('ior', 1, LARGEST_IOR),
    doubleSided: given.doubleSided ?? DEFAULTS.doubleSided,
    ...(given.triplanar && { triplanar: true }),
    ...withoutDefaults({
      transmission: scalar('transmission'),
      solid: given.solid ?? DEFAULTS.solid,
      absorption: color('absorption', LARGEST_FACTOR),
      dispersion: scalar('dispersion', 0, LARGEST_DISPERSION),
      diffuseTransmission: scalar('diffuseTransmission'),
      diffuseTransmissionColor: color('diffuseTransmissionColor'),
      clearcoat: scalar('clearcoat'),
      clearcoatRoughness: scalar('clearcoatRoughness'),
      clearcoatNormalScale: scalar('clearcoatNormalScale', -LARGEST_FACTOR, LARGEST_FACTOR),
      sheenColor: color('sheenColor'),
      sheenRoughness: scalar('sheenRoughness'),
      iridescence: scalar('iridescence'),
      iridescenceIor: scalar('iridescenceIor', 1, LARGEST_IOR),
      iridescenceThickness: [thickness(0), thickness(1)],
      anisotropy: scalar('anisotropy'),
      anisotropyRotation: (given.anisotropyRotation ?? 0) % (2 * Math.PI) || 0,
      bumpScale: scalar('bumpScale', -LARGEST_FACTOR, LARGEST_FACTOR),
      unlit: given.unlit ?? DEFAULTS.unlit,
      subsurface: scalar('subsurface'),
      subsurfaceColor: color('subsurfaceColor'),
      subsurfaceRadius: color('subsurfaceRadius', SCATTER_RADIUS.max, SCATTER_RADIUS.min),
      scatterAnisotropy: ranged('scatterAnisotropy'),
      hair: given.hair ?? DEFAULTS.hair,
      melanin: scalar('melanin'),
      melaninRedness: scalar('melaninRedness'),
      radialRoughness: scalar('radialRoughness'),
      cuticleTilt: ranged('cuticleTilt'),
      density: ranged('density'),
      glow: ranged('glow'),
      temperature: ranged('temperature'),
    }),
  };
}
