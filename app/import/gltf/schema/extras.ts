// `extras.tessera`: what our exporter adds where glTF cannot say a thing exactly. A value that is not valid is ignored.
import { z } from 'zod';
import { LAYER_DEFAULTS, TEXTURE_ROLES } from '../../../document/material';
import { DEFAULT_FACTORS, type MaterialFactors } from '../../material/material-request';
import { natural, object } from './basics';

const orNothing = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const extras = <T extends z.ZodRawShape>(shape: T) => orNothing(object({ tessera: orNothing(object(shape)) }));

/** Each factor has the type of its default. The alpha mode is never in need of this. */
const factors = object(
  Object.fromEntries(
    Object.entries({ ...DEFAULT_FACTORS, ...LAYER_DEFAULTS, triplanar: false }).flatMap(([name, value]) => {
      if (typeof value === 'string') return [];
      const single = typeof value === 'boolean' ? z.boolean() : z.number();
      return [[name, orNothing(Array.isArray(value) ? z.array(single).length(value.length) : single)]];
    }),
  ),
) as z.ZodType<Partial<MaterialFactors>>;

const real = z.number();
const size = real.nonnegative();
const wrap = z.enum(['repeat', 'clamp', 'mirror']);

/** A `TextureSlot`. It gives its image by name, since a program that reorders images does not look into extras. */
const map = object({
  image: z.string(),
  texCoord: natural,
  colorSpace: z.enum(['srgb', 'linear']),
  alphaIsCoverage: z.boolean(),
  channel: natural.max(3),
  invert: z.boolean(),
  transform: z.tuple([real, real, real, real, real, real]),
  wrapU: wrap,
  wrapV: wrap,
  nearest: z.boolean(),
});

export type OwnMap = z.infer<typeof map>;

/** Both take the place of what the standard properties say. A null map removes one that is there for other programs. */
export const materialExtras = extras({
  factors: orNothing(factors),
  maps: orNothing(z.partialRecord(z.enum(TEXTURE_ROLES), map.nullable())),
});

export const lightExtras = extras({
  radius: orNothing(size),
  angularRadius: orNothing(size),
  innerAngle: orNothing(size),
  outerAngle: orNothing(size),
  /** The light that a spot stands in for. */
  area: orNothing(object({ type: z.enum(['rectangle', 'disc']), width: size, height: size })),
});

/** A node that `continues` its parent is no object of its own. */
export const nodeExtras = extras({ continues: orNothing(z.boolean()) });
