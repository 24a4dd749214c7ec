// The present version of the project file, as docs/projects.md gives it.
import { z } from 'zod';
import { MAX_MODELS, SETTING_RANGES } from '../document/document';
import { DEFAULT_POINT_STYLE } from '../document/points';
import {
  cameraSchema,
  mappingChange,
  mapReading,
  materialValues,
  neighbourCount,
  pointStyleChange,
  poseFields,
  settingsChange,
  strandWidth,
  textureRole,
  vec3,
} from '../document/schemas';
import { UNIT_NAMES } from '../document/units';

export const PROJECT_FORMAT = 'tessera-project';
export const PROJECT_VERSION = 3;

const text = z.string();
const path = z.string().min(1);
const index = z.int().min(0);
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item).default([]);

const model = z
  .strictObject({
    ...{ path, upAxis: z.enum(['y', 'z']), unit: z.enum(UNIT_NAMES), beside: z.boolean(), member: text, scene: index },
    ...{
      variant: text,
      animation: index,
      time: z.number(),
      neighbours: neighbourCount,
      strandWidth,
      idPrefix: text.regex(/^(\[[^[/]+\]\/)?$/),
      searchPaths: z.array(path),
      located: z.record(text, path),
    },
  })
  .partial()
  .required({ path: true });

function haveDistinctIds(models: { idPrefix?: string }[]): boolean {
  const prefixes = models.flatMap(({ idPrefix }, index) => idPrefix ?? (index === 0 ? '' : []));
  return new Set(prefixes).size === prefixes.length;
}

const objectEdit = z
  .strictObject({
    ...{ path: text, hidden: z.boolean(), deleted: z.boolean(), ...poseFields },
    materials: z.array(z.strictObject({ replaces: text.optional(), material: text })),
  })
  .partial()
  .required({ path: true });

const materialEdit = z
  .strictObject({
    ...{ id: text, name: text, base: text.nullable(), values: materialValues, mapping: mappingChange },
    maps: z.partialRecord(textureRole, z.strictObject({ path, ...mapReading }).nullable()),
  })
  .partial()
  .required({ id: true });

const references = z.strictObject({ position: vec3, size: z.number().positive().max(1e12), turnDegrees: z.number() });

const edits = z.strictObject({
  objects: listOf(objectEdit),
  copies: listOf(z.strictObject({ path: text, of: text })),
  hiddenPatterns: listOf(text.min(1)),
  isolated: listOf(text),
  materials: listOf(materialEdit),
  clay: z.boolean().default(false),
  references: references.nullable().default(null),
  pointStyle: pointStyleChange.transform((given) => ({ ...DEFAULT_POINT_STYLE, ...given })).prefault({}),
});

export const projectSchema = z.strictObject({
  format: z.literal(PROJECT_FORMAT),
  version: z.literal(PROJECT_VERSION),
  models: z.array(model).min(1).max(MAX_MODELS).refine(haveDistinctIds, 'Two models have the same idPrefix'),
  environment: path,
  camera: cameraSchema,
  settings: settingsChange.default({}),
  meteredStops: z.number().min(SETTING_RANGES.exposureStops.min).max(SETTING_RANGES.exposureStops.max).default(0),
  edits: edits.prefault({}),
  views: listOf(z.strictObject({ name: text, camera: cameraSchema })),
  /** Only in an autosave: the project that it is the unsaved work of. */
  autosaveOf: path.optional(),
});
