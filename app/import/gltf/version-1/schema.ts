// The parts of glTF 1.0 that differ from 2.0. What is the same passes through, and is checked after the upgrade.
import { z } from 'zod';

const id = z.string();
const ids = z.array(id).default([]);
const byId = <T extends z.ZodRawShape>(shape: T) =>
  z
    .record(id, z.looseObject(shape))
    .default({})
    .transform((items) => new Map(Object.entries(items)));
const values = z.record(z.string(), z.unknown()).default({});

export const version1Schema = z.object({
  extensionsUsed: ids,
  buffers: byId({}),
  bufferViews: byId({ buffer: id }),
  accessors: byId({ bufferView: id }),
  images: byId({ extensions: z.object({ KHR_binary_glTF: z.object({ bufferView: id }).optional() }).default({}) }),
  samplers: byId({}),
  textures: byId({ source: id, sampler: id.optional() }),
  techniques: byId({ parameters: byId({}), states: z.object({ enable: z.array(z.number()).optional() }).default({}) }),
  materials: byId({
    technique: id.optional(),
    values,
    extensions: z
      .object({ KHR_materials_common: z.object({ values, transparent: z.boolean().optional() }).optional() })
      .default({}),
  }),
  meshes: byId({
    primitives: z
      .array(z.looseObject({ attributes: z.record(z.string(), id), indices: id.optional(), material: id.optional() }))
      .default([]),
  }),
  cameras: byId({}),
  nodes: byId({ children: ids, meshes: ids, camera: id.optional(), skin: id.optional() }),
  scenes: byId({ nodes: ids }),
  scene: id.optional(),
  animations: byId({
    parameters: z.record(z.string(), id).default({}),
    samplers: byId({ input: id, output: id }),
    channels: z.array(z.object({ sampler: id, target: z.object({ id, path: z.string() }) })).default([]),
  }),
});

export type Version1 = z.infer<typeof version1Schema>;
export type Version1Item<K extends keyof Version1> = Version1[K] extends Map<string, infer Item> ? Item : never;
