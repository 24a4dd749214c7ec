// KHR_materials_volume_scatter, which is a draft.
import { MATERIAL_RANGES } from '../../document/material';
import type { Vec3 } from '../../document/vector';
import { clamped } from '../clamped';
import { SCATTER_RADIUS } from '../material/factors';
import type { MaterialFactors } from '../material/material-request';
import type { GltfMaterial } from './schema';

type Scatter = NonNullable<GltfMaterial['extensions']>['KHR_materials_volume_scatter'];

export const letsLightIn = ({ solid, transmission = 0, diffuseTransmission = 0 }: Partial<MaterialFactors>): boolean =>
  solid === true && (transmission > 0 || diffuseTransmission > 0);

/** With the extension, what the other layers took for absorption is the extinction. Black only absorbs. */
export function scatterFactors(scatter: Scatter, layers: Partial<MaterialFactors>): Partial<MaterialFactors> {
  const { absorption: extinction } = layers;
  const color = scatter?.multiscatterColorFactor ?? scatter?.multiscatterColor;
  if (!letsLightIn(layers) || !extinction?.some((value) => value > 0) || !color?.some((value) => value > 0)) return {};
  const { min, max } = MATERIAL_RANGES.scatterAnisotropy;
  const anisotropy = clamped(scatter?.scatterAnisotropy, 0, min, max);
  const radius = extinction.map((value) => (value > 0 ? 1 / (value * (1 - anisotropy)) : SCATTER_RADIUS.max));
  return {
    subsurface: 1,
    subsurfaceColor: color as Vec3,
    subsurfaceRadius: radius as Vec3,
    scatterAnisotropy: anisotropy,
  };
}

/** What is not shown of the extension, as phrases. `layers` are those of the same material. */
export function scatterLosses(scatter: Scatter, layers: Partial<MaterialFactors>): string[] {
  if (!scatter) return [];
  if (!letsLightIn(layers)) return ['it does not scatter, since it is no solid that lets light in'];
  return scatter.multiscatterColorTexture ? ['its multiscatter texture is left out, and only its colour is used'] : [];
}
