import { z } from 'zod';
import { extensions, list, natural, object, type Reference } from './basics';

const FILTER_STRIDES = { OCTAHEDRAL: [4, 8], QUATERNION: [8], COLOR: [4, 8] };
const LONGEST_MESHOPT_STRIDE = 256;

const meshoptLayout = object({
  byteStride: natural,
  count: natural,
  mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
  filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']).default('NONE'),
});

export type MeshoptLayout = z.infer<typeof meshoptLayout>;

/** The rules of the extension, which its decoder takes on trust. */
function isDecodable({ byteStride, count, mode, filter }: MeshoptLayout): boolean {
  if (mode !== 'ATTRIBUTES') {
    return [2, 4].includes(byteStride) && filter === 'NONE' && (mode === 'INDICES' || count % 3 === 0);
  }
  if (filter !== 'NONE' && filter !== 'EXPONENTIAL') return FILTER_STRIDES[filter].includes(byteStride);
  return byteStride > 0 && byteStride % 4 === 0 && byteStride <= LONGEST_MESHOPT_STRIDE;
}

export function dataShape(to: Reference) {
  const range = { buffer: to('buffers'), byteOffset: natural.default(0), byteLength: natural };
  const view = { bufferView: to('bufferViews'), byteOffset: natural.default(0) };
  const meshopt = meshoptLayout
    .extend(range)
    .refine(isDecodable, 'its stride or count does not suit its mode and filter');
  const extreme = z.array(z.number()).optional().catch(undefined);
  return {
    buffers: list(object({ uri: z.string().optional(), byteLength: natural })),
    bufferViews: list(
      object({
        ...range,
        byteStride: natural.optional(),
        extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
      }).transform(({ buffer, byteOffset, byteLength, byteStride, extensions }) => ({
        buffer,
        byteOffset,
        byteLength,
        // Some exporters write 0 for "tightly packed".
        byteStride: byteStride || undefined,
        meshopt: extensions?.KHR_meshopt_compression ?? extensions?.EXT_meshopt_compression,
      })),
    ),
    accessors: list(
      object({
        ...view,
        bufferView: view.bufferView.optional(),
        componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126]),
        normalized: z.boolean().optional(),
        type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4']),
        count: natural,
        min: extreme,
        max: extreme,
        sparse: object({
          count: natural,
          indices: object({ ...view, componentType: z.literal([5121, 5123, 5125]) }),
          values: object(view),
        }).optional(),
      }),
    ),
  };
}
