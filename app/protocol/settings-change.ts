import { z } from 'zod';
import { VIEW_TRANSFORMS } from '../document/display';
import { SETTING_RANGES, VIEWS, type RenderSettings } from '../document/document';
import { namesOf } from '../document/fields';
import { LAMP_RANGES, LAMP_SHAPES, MAX_LAMPS } from '../document/lamps';
import { BACKDROPS, PIXEL_FILTERS } from '../document/look';

function numbersWithin<Name extends string>(ranges: Record<Name, { min: number; max: number }>) {
  const schemas = namesOf(ranges).map((name) => [name, z.number().min(ranges[name].min).max(ranges[name].max)]);
  return Object.fromEntries(schemas) as Record<Name, z.ZodNumber>;
}

const share = z.number().min(0).max(1);
const color = z.tuple([share, share, share]);
const lamp = z.strictObject({ shape: z.enum(LAMP_SHAPES), color, ...numbersWithin(LAMP_RANGES) });
const numbers = numbersWithin(SETTING_RANGES);

const settings = {
  ...numbers,
  sampleLimit: numbers.sampleLimit.int(),
  bounces: numbers.bounces.int(),
  focusDistance: numbers.focusDistance.nullable(),
  sky: z.boolean(),
  fileLights: z.boolean(),
  ground: z.boolean(),
  depthOfField: z.boolean(),
  denoise: z.boolean(),
  backdrop: z.enum(BACKDROPS),
  backdropColor: color,
  lamps: z.array(lamp).max(MAX_LAMPS),
  viewTransform: z.enum(VIEW_TRANSFORMS),
  pixelFilter: z.enum(PIXEL_FILTERS),
  view: z.enum(VIEWS),
} satisfies { [Name in keyof RenderSettings]: z.ZodType<RenderSettings[Name]> };

/** It may leave a setting out, but cannot erase it. */
export const settingsChange = z.strictObject(
  Object.fromEntries(Object.entries(settings).map(([name, schema]) => [name, schema.exactOptional()])),
) as z.ZodType<Partial<RenderSettings>>;
