// MTL's glass, and the coat, sheen and anisotropy of its PBR extension.
import type { Vec3 } from '../../document/vector';
import type { MaterialFactors } from '../material/material-request';
import { colorOf, numberOf, type MtlMaterial } from './parse-mtl';

/** The illumination models with refraction. Models 4 and 9 only dissolve, and Maya gives 4 to every material. */
const REFRACTIVE = [6, 7];
/** MTL has no term for it, so this is Blender's default. */
const SHEEN_ROUGHNESS = 0.5;

/** Factors that take the place of the Phong ones, or null if the material is no glass. */
export function glassFactors(material: MtlMaterial, isFromBlender: boolean): Partial<MaterialFactors> | null {
  const filter = colorOf(material, 'tf');
  if (filter && Math.max(...filter) <= 0) return null;
  // Blender writes its transmission weight there, and tints by the base colour.
  if (isFromBlender) return filter ? { transmission: Math.max(...filter), solid: true } : null;
  if (!REFRACTIVE.includes(numberOf(material, 'illum') ?? 0) || (numberOf(material, 'ni') ?? 1) <= 1) return null;
  // Its dissolve only stands in for the refraction, in viewers that have none.
  return { transmission: 1, solid: true, baseColor: filter ?? [1, 1, 1], opacity: 1, alphaMode: 'opaque' };
}

/** Exporters write every term, so those of a layer with no weight are left out. */
export function layerFactors(material: MtlMaterial): Partial<MaterialFactors> {
  const number = (keyword: string): number => numberOf(material, keyword) ?? 0;
  const sheenColor: Vec3 = colorOf(material, 'ps') ?? [0, 0, 0];
  const hasCoat = number('pc') > 0 || material.maps.has('map_pc');
  const hasSheen = Math.max(...sheenColor) > 0 || material.maps.has('map_ps');
  return {
    ...(hasCoat && { clearcoat: number('pc'), clearcoatRoughness: number('pcr') }),
    ...(hasSheen && { sheenColor, sheenRoughness: SHEEN_ROUGHNESS }),
    ...(number('aniso') > 0 && { anisotropy: number('aniso'), anisotropyRotation: 2 * Math.PI * number('anisor') }),
  };
}
