// The parts of glTF's JSON that are read. glTF Transform trusts its input, so types and references are checked here,
// where a fault can still be named by its place in the file.
import { z } from 'zod';
import { quote } from '../warnings';

const object = z.looseObject;
const natural = z.int().nonnegative();
const name = z.string().optional().catch(undefined);
const number = z.number().optional();
const numbers = (length: number) => z.array(z.number()).length(length).optional();
const list = <T extends z.ZodType>(item: T) => z.array(item).default(() => []);
const extensions = <T extends z.ZodRawShape>(shape: T) => object(shape).partial().optional();

export const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
export const ELEMENT_SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;

/** Makes the schema of an index into the named top-level array. */
type Reference = (array: string) => z.ZodNumber;

function dataShape(to: Reference) {
  const range = { buffer: to('buffers'), byteOffset: natural.default(0), byteLength: natural };
  const view = { bufferView: to('bufferViews'), byteOffset: natural.default(0) };
  return {
    buffers: list(object({ uri: z.string().optional(), byteLength: natural })),
    bufferViews: list(
      object({
        ...range,
        // Some exporters write 0 for "tightly packed".
        byteStride: natural.transform((stride) => stride || undefined).optional(),
        extensions: extensions({ EXT_meshopt_compression: object({ ...range, byteStride: natural, count: natural }) }),
      }),
    ),
    accessors: list(
      object({
        ...view,
        bufferView: view.bufferView.optional(),
        componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
        type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
        count: natural,
        sparse: object({
          count: natural,
          indices: object({ ...view, componentType: z.literal([5121, 5123, 5125]) }),
          values: object(view),
        }).optional(),
      }),
    ),
  };
}

function materialShape(to: Reference) {
  const source = object({ source: to('images') });
  const texture = object({
    index: to('textures'),
    texCoord: natural.optional(),
    scale: number,
    extensions: extensions({
      KHR_texture_transform: object({
        offset: numbers(2),
        rotation: number,
        scale: numbers(2),
        texCoord: natural.optional(),
      }),
    }),
  }).optional();
  return {
    images: list(object({ name, uri: z.string().optional(), bufferView: to('bufferViews').optional() })),
    samplers: list(object({})),
    textures: list(
      object({
        source: to('images').optional(),
        sampler: to('samplers').optional(),
        extensions: extensions({ EXT_texture_webp: source, EXT_texture_avif: source, KHR_texture_basisu: source }),
      }),
    ),
    materials: list(
      object({
        name,
        alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).optional(),
        alphaCutoff: number,
        doubleSided: z.boolean().optional(),
        emissiveFactor: numbers(3),
        emissiveTexture: texture,
        normalTexture: texture,
        occlusionTexture: texture,
        pbrMetallicRoughness: object({
          baseColorFactor: numbers(4),
          baseColorTexture: texture,
          metallicFactor: number,
          roughnessFactor: number,
          metallicRoughnessTexture: texture,
        }).optional(),
        extensions: extensions({
          KHR_materials_emissive_strength: object({ emissiveStrength: number }),
          KHR_materials_ior: object({ ior: number }),
          KHR_materials_specular: object({
            specularFactor: number,
            specularTexture: texture,
            specularColorFactor: numbers(3),
            specularColorTexture: texture,
          }),
          KHR_materials_pbrSpecularGlossiness: object({
            diffuseFactor: numbers(4),
            diffuseTexture: texture,
            specularFactor: numbers(3),
            glossinessFactor: number,
            specularGlossinessTexture: texture,
          }),
        }),
      }),
    ),
  };
}

function sceneShape(to: Reference) {
  const attributes = z.record(z.string(), to('accessors'));
  const weights = z.array(z.number()).optional();
  const primitive = object({
    attributes,
    indices: to('accessors').optional(),
    material: to('materials').optional(),
    mode: natural.max(6).optional(),
    targets: z.array(attributes).optional(),
    extensions: extensions({
      KHR_draco_mesh_compression: object({ bufferView: to('bufferViews'), attributes: z.record(z.string(), natural) }),
    }),
  });
  return {
    meshes: list(object({ name, weights, primitives: list(primitive) })),
    skins: list(object({ joints: z.array(to('nodes')), inverseBindMatrices: to('accessors').optional() })),
    cameras: list(
      object({
        name,
        type: z.string().optional(),
        perspective: object({ yfov: number }).optional(),
        orthographic: object({ ymag: number }).optional(),
      }),
    ),
    nodes: list(
      object({
        name,
        children: list(to('nodes')),
        matrix: numbers(16),
        translation: numbers(3),
        rotation: numbers(4),
        scale: numbers(3),
        mesh: to('meshes').optional(),
        skin: to('skins').optional(),
        camera: to('cameras').optional(),
        weights,
        extensions: extensions({
          EXT_mesh_gpu_instancing: object({ attributes }),
          KHR_node_visibility: object({ visible: z.boolean().optional() }),
        }),
      }),
    ),
    scenes: list(object({ name, nodes: list(to('nodes')) })),
    scene: to('scenes').optional(),
  };
}

const headSchema = object({
  asset: object({ version: z.string() }),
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
  return headSchema.extend({ ...dataShape(to), ...materialShape(to), ...sceneShape(to) });
}

export type GltfHead = z.infer<typeof headSchema>;
export type Gltf = z.infer<ReturnType<typeof gltfSchema>>;
export type GltfNode = Gltf['nodes'][number];

function parse<T>(schema: z.ZodType<T>, json: unknown): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new Error(`it is not valid glTF at ${z.core.toDotPath(path)}: ${message.replace('Invalid input: ', '')}`);
}

/** The version and the extensions, which decide whether the rest can be understood. */
export function parseHead(json: unknown): GltfHead {
  const head = parse(headSchema, json);
  const { version } = head.asset;
  if (!/^2(\.|$)/.test(version)) throw new Error(`it is glTF version ${quote(version)}, and only version 2 is read`);
  return head;
}

export function parseGltf(head: GltfHead): Gltf {
  return parse(gltfSchema(head), head);
}
