import type { MaterialFactors, MaterialRequest } from '../material/material-request';

/** What a file says of how its strands look. */
export interface StrandLook {
  /** An id from the builder. With it, the rest has no effect. */
  material?: string;
  /** For strands that are no hair, in place of the default. */
  plain?: string;
  /** For those that are, such as a dye. */
  hairFactors?: Partial<MaterialFactors>;
  /** They are hair, however few. */
  isHair?: boolean;
}

/** Keratin's index, and a shine between wet and dry. */
const FIBRE: MaterialRequest = { name: 'Hair', hair: true, baseColor: [1, 1, 1], roughness: 0.3, ior: 1.55 };
/** With more, a thick coat looks black. */
const BROWN_MELANIN = 0.5;

/** Hair that the file colours has no pigment under that dye. */
export function hairMaterial(factors: Partial<MaterialFactors>, hasColors: boolean): MaterialRequest {
  return { ...FIBRE, ...factors, melanin: hasColors || factors.baseColor ? 0 : BROWN_MELANIN };
}
