// The parts of glTF's JSON that are read. Types and references are checked here, where a fault can still be named by
// its place in the file.
import { z } from 'zod';
import { LIMITS, checkLimit } from '../../limits';
import type { Report } from '../../report';
import { quote } from '../../wording';
import { wrongVersion } from '../container';
import { list, natural, object, type Reference } from './basics';
import { dataShape } from './data';
import { materialShape } from './materials';
import { repairMaterials } from './repair-materials';
import { sceneShape, type lightSchema } from './scenes';

const headSchema = z.looseObject({
  // Some glTF 1 files give their version as a number.
  asset: object({ version: z.union([z.string(), z.number().transform(String)]) }),
  extensionsUsed: list(z.string()),
  extensionsRequired: list(z.string()),
});

function gltfSchema(json: Record<string, unknown>) {
  const to: Reference = (array) => {
    const count = Array.isArray(json[array]) ? json[array].length : 0;
    return natural.lt(count, {
      error: ({ input }) => `it refers to ${array}[${String(input)}], and the file has ${count} of those`,
    });
  };
  return object({ ...dataShape(to), ...materialShape(to), ...sceneShape(to) });
}

export type GltfHead = z.infer<typeof headSchema>;
export type Gltf = z.infer<ReturnType<typeof gltfSchema>>;
export type GltfNode = Gltf['nodes'][number];
export type GltfView = Gltf['bufferViews'][number];
export type GltfPrimitive = Gltf['meshes'][number]['primitives'][number];
export type GltfMaterial = Gltf['materials'][number];
export type GltfTextureInfo = NonNullable<GltfMaterial['normalTexture']>;
export type GltfLight = z.infer<typeof lightSchema>;
export type GltfAnimation = NonNullable<Gltf['animations'][number]>;

export function parseWith<T>(schema: z.ZodType<T>, json: unknown): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Error(`it is not valid glTF at ${z.core.toDotPath(path)}: ${message.replace('Invalid input: ', '')}`);
}

export const isVersion1 = (json: unknown): boolean => /^1(\.|$)/.test(parseWith(headSchema, json).asset.version);

/** The version and the extensions, which decide whether the rest can be understood. */
export function parseHead(json: unknown): GltfHead {
  const head = parseWith(headSchema, json);
  const { version } = head.asset;
  if (!/^2(\.|$)/.test(version)) throw wrongVersion(`glTF version ${quote(version)}`);
  return head;
}

export function parseGltf(head: GltfHead, report: Report): Gltf {
  if (Array.isArray(head.nodes)) checkLimit(head.nodes.length, LIMITS.instances, 'nodes');
  const schema = gltfSchema(head);
  repairMaterials(head.materials, schema.shape.materials.unwrap().element, report);
  return parseWith(schema, head);
}
