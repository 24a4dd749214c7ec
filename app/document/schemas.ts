// What the parts of a document may hold, for all that comes from the page or from a file.
import { z } from 'zod';
import { VIEW_TRANSFORMS } from './display';
import { SETTING_RANGES, VIEWS, type RenderSettings } from './document';
import { POSE_LIMITS, type Mapping, type Pose } from './edits/edits';
import { namesOf } from './fields';
import { LAMP_RANGES, LAMP_SHAPES, MAX_LAMPS } from './lamps';
import { BACKDROPS, PIXEL_FILTERS } from './look';
import { MATERIAL_RANGES, TEXTURE_ROLES, type MaterialValues } from './material';
import { STRAND_WIDTH_RANGE } from './model';
import { NEIGHBOURS, POINT_COLORINGS, POINT_SHAPES, POINT_SIZE_RANGE, type PointStyle } from './points';
import { SUBSURFACE_RADIUS_RANGE } from './subsurface';
import { cross, length, subtract } from './vector-math';

const within = (min: number, max: number) => z.number().min(min).max(max);
const three = (part: z.ZodNumber) => z.tuple([part, part, part]);

function numbersWithin<Name extends string>(ranges: Record<Name, { min: number; max: number }>) {
  const schemas = namesOf(ranges).map((name) => [name, within(ranges[name].min, ranges[name].max)]);
  return Object.fromEntries(schemas) as Record<Name, z.ZodNumber>;
}

/** It may leave a field out, but cannot erase it. */
function someOf<T>(fields: { [Name in keyof T]: z.ZodType<T[Name]> }): z.ZodType<Partial<T>> {
  const optional = Object.entries<z.ZodType>(fields).map(([name, schema]) => [name, schema.exactOptional()]);
  return z.strictObject(Object.fromEntries(optional)) as z.ZodType<Partial<T>>;
}

const coordinate = within(-1e30, 1e30);
const color = three(within(0, 1));

export const vec3 = three(coordinate);

export const cameraSchema = z
  .strictObject({
    position: vec3,
    target: vec3,
    up: vec3,
    fovDegrees: z.number().gt(0).lt(180),
    orthographicHeight: coordinate.positive().optional(),
  })
  .refine(
    ({ position, target, up }) => length(cross(subtract(target, position), up)) > 0,
    'The camera has no direction',
  );

const lampNumbers = numbersWithin(LAMP_RANGES);
const lamp = z.strictObject({
  ...{ shape: z.enum(LAMP_SHAPES), color, ...lampNumbers },
  coneDegrees: lampNumbers.coneDegrees.optional(),
  aim: three(within(-1e6, 1e6)).optional(),
  off: z.boolean().optional(),
});
const numbers = numbersWithin(SETTING_RANGES);

export const settingsChange = someOf<RenderSettings>({
  ...numbers,
  sampleLimit: numbers.sampleLimit.int(),
  bounces: numbers.bounces.int(),
  outputWidth: numbers.outputWidth.int(),
  outputHeight: numbers.outputHeight.int(),
  outputSamples: numbers.outputSamples.int(),
  focusDistance: numbers.focusDistance.nullable(),
  sky: z.boolean(),
  fileLights: z.boolean(),
  ground: z.boolean(),
  fog: z.boolean(),
  fogColor: color,
  depthOfField: z.boolean(),
  denoise: z.boolean(),
  aspectGuide: z.boolean(),
  motionBlur: z.boolean(),
  backdrop: z.enum(BACKDROPS),
  backdropColor: color,
  lamps: z.array(lamp).max(MAX_LAMPS),
  viewTransform: z.enum(VIEW_TRANSFORMS),
  pixelFilter: z.enum(PIXEL_FILTERS),
  view: z.enum(VIEWS),
});

export const poseFields = {
  move: three(within(-POSE_LIMITS.move, POSE_LIMITS.move)),
  rotate: three(within(-POSE_LIMITS.rotate, POSE_LIMITS.rotate)),
  scale: three(within(-POSE_LIMITS.scale, POSE_LIMITS.scale)),
};
export const poseChange = someOf<Pose>(poseFields);

const nanometres = within(0, 1e6);

export const materialValues = someOf<MaterialValues>({
  ...numbersWithin(MATERIAL_RANGES),
  ...{ baseColor: color, diffuseTransmissionColor: color, sheenColor: color, specularColor: three(within(0, 1e6)) },
  ...{ emission: three(within(0, 1e15)), absorption: three(within(0, 1e18)) },
  ...{ subsurfaceColor: color, subsurfaceRadius: three(within(0, SUBSURFACE_RADIUS_RANGE.max)) },
  iridescenceThickness: z.tuple([nanometres, nanometres]),
  alphaMode: z.enum(['opaque', 'mask', 'blend']),
  ...{ doubleSided: z.boolean(), solid: z.boolean(), unlit: z.boolean(), hair: z.boolean() },
});

export const mappingChange = someOf<Mapping>({
  ...{ triplanar: z.boolean(), tiling: within(1e-6, 1e6), rotationDegrees: within(-360, 360) },
  ...{ offsetU: within(-1e3, 1e3), offsetV: within(-1e3, 1e3) },
});

export const pointStyleChange = someOf<PointStyle>({
  shape: z.enum(POINT_SHAPES),
  size: within(POINT_SIZE_RANGE.min, POINT_SIZE_RANGE.max),
  colorBy: z.enum(POINT_COLORINGS),
  showOutliers: z.boolean(),
});
export const neighbourCount = within(NEIGHBOURS.min, NEIGHBOURS.max).int();
export const strandWidth = within(STRAND_WIDTH_RANGE.min, STRAND_WIDTH_RANGE.max);

export const textureRole = z.enum(TEXTURE_ROLES);
export const mapReading = { channel: z.int().min(0).max(3).optional(), invert: z.boolean().optional() };
