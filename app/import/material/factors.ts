import type { Vec3 } from '../../document/vector';
import { DEFAULT_FACTORS, type MaterialFactors } from './material-request';

/** Keeps products of radiance within a float. */
const LARGEST_FACTOR = 1e12;
const LARGEST_IOR = 1000;

/** Fills in what a reader left out or could not read, and brings each value into its range. */
export function completeFactors(given: Partial<MaterialFactors>): MaterialFactors {
  const clamp = (value: number | undefined, fallback: number, min: number, max: number): number =>
    value === undefined || Number.isNaN(value) ? fallback : Math.min(Math.max(value, min), max);
  const scalar = (name: keyof MaterialFactors, min = 0, max = 1): number =>
    clamp(given[name] as number | undefined, DEFAULT_FACTORS[name] as number, min, max);
  const color = (name: 'baseColor' | 'emission' | 'specularColor', max: number): Vec3 =>
    DEFAULT_FACTORS[name].map((fallback, channel) => clamp(given[name]?.[channel], fallback, 0, max)) as Vec3;
  return {
    baseColor: color('baseColor', 1),
    opacity: scalar('opacity'),
    alphaMode: given.alphaMode ?? DEFAULT_FACTORS.alphaMode,
    alphaCutoff: scalar('alphaCutoff', 0, LARGEST_FACTOR),
    metallic: scalar('metallic'),
    roughness: scalar('roughness'),
    normalScale: scalar('normalScale', -LARGEST_FACTOR, LARGEST_FACTOR),
    emission: color('emission', LARGEST_FACTOR),
    specular: scalar('specular'),
    specularColor: color('specularColor', LARGEST_FACTOR),
    ior: scalar('ior', 1, LARGEST_IOR),
    doubleSided: given.doubleSided ?? DEFAULT_FACTORS.doubleSided,
  };
}
