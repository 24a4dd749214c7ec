import { z } from 'zod';
import { extensions, list, name, natural, number, numbers, object, type Reference } from './basics';
import { lightExtras, nodeExtras } from './extras';

function animationSchema(to: Reference) {
  const target = object({
    node: to('nodes').optional(),
    path: z.string(),
    extensions: extensions({ KHR_animation_pointer: object({ pointer: z.string() }) }),
  });
  const interpolation = z.enum(['STEP', 'LINEAR', 'CUBICSPLINE']).default('LINEAR');
  return object({
    name,
    channels: list(object({ sampler: natural, target })),
    samplers: list(object({ input: to('accessors'), output: to('accessors'), interpolation })),
  }).refine(({ channels, samplers }) => channels.every(({ sampler }) => sampler < samplers.length));
}

export const lightSchema = object({
  name,
  type: z.enum(['point', 'spot', 'directional']),
  color: numbers(3),
  intensity: number,
  spot: object({ innerConeAngle: number, outerConeAngle: number }).optional(),
  extras: lightExtras,
});

/** A model is worth showing without an animation or a light, so a faulty one becomes null. */
const orNull = <T extends z.ZodType>(schema: T) => schema.nullable().catch(null);

export function sceneShape(to: Reference) {
  const attributes = z.record(z.string(), to('accessors'));
  const weights = z.array(z.number()).optional();
  const primitive = object({
    attributes,
    indices: to('accessors').optional(),
    material: to('materials').optional(),
    mode: natural.max(6).default(4),
    targets: list(attributes),
    extensions: extensions({
      KHR_draco_mesh_compression: object({ bufferView: to('bufferViews'), attributes: z.record(z.string(), natural) }),
      KHR_materials_variants: object({
        mappings: list(object({ material: to('materials'), variants: list(natural) })),
      }),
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
        extras: nodeExtras,
        extensions: extensions({
          EXT_mesh_gpu_instancing: object({ attributes }),
          KHR_lights_punctual: orNull(object({ light: natural })),
          KHR_node_visibility: object({ visible: z.boolean().optional() }),
        }),
      }),
    ),
    scenes: list(object({ name, nodes: list(to('nodes')) })),
    scene: to('scenes').optional(),
    animations: list(orNull(animationSchema(to))).catch([]),
    extensions: extensions({
      KHR_lights_punctual: orNull(object({ lights: list(orNull(lightSchema)) })),
      KHR_materials_variants: object({ variants: list(object({ name })) }),
    }),
  };
}
