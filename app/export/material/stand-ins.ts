// The nearest that glTF has to scattering under a surface, and to hair.
import { LAYER_DEFAULTS } from '../../document/material';
import type { Vec3 } from '../../document/vector';
import { times } from '../../document/vector-math';
import { letsLightIn } from '../../import/gltf/material-scatter';
import type { MaterialFactors } from '../../import/material/material-request';

/** What a unit of each pigment absorbs over a fibre's radius, as Cycles has it. */
const EUMELANIN: Vec3 = [0.506, 0.841, 1.653];
const PHEOMELANIN: Vec3 = [0.343, 0.733, 1.924];

/** Other programs draw lines in their base colour, so that becomes what light keeps across one fibre. */
function withPigment(factors: MaterialFactors): MaterialFactors {
  const { hair, melanin, melaninRedness: red, baseColor } = { ...LAYER_DEFAULTS, ...factors };
  if (!hair) return factors;
  const kept = EUMELANIN.map((brown, k) => (1 - melanin) ** (2 * ((1 - red) * brown + red * PHEOMELANIN[k])));
  return { ...factors, baseColor: times(baseColor, kept as Vec3) };
}

/** glTF scatters only in a solid that lets light in, and takes that solid's absorption for its extinction. */
function asScatteringSolid(factors: MaterialFactors): MaterialFactors {
  const all = { ...LAYER_DEFAULTS, ...factors };
  const { subsurface, subsurfaceRadius, scatterAnisotropy } = all;
  if (subsurface === 0) return factors;
  const extinctionAt = (density: number): Vec3 =>
    subsurfaceRadius.map((radius) => density / (radius * (1 - scatterAnisotropy))) as Vec3;
  if (letsLightIn(all)) return { ...factors, absorption: extinctionAt(subsurface) };
  // As a solid, a thin wall of glass would refract.
  if (all.transmission > 0) return { ...factors, subsurface: 0 };
  return {
    ...factors,
    solid: true,
    absorption: extinctionAt(1),
    diffuseTransmission: Math.max(subsurface, all.diffuseTransmission),
    subsurfaceColor: times(all.baseColor, all.subsurfaceColor),
  };
}

/** The result has `subsurface` only if KHR_materials_volume_scatter can say it. */
export const withStandIns = (factors: MaterialFactors): MaterialFactors => asScatteringSolid(withPigment(factors));
