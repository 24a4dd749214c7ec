import { Logger, NodeIO, type JSONDocument, type Root } from '@gltf-transform/core';
import { loadDraco } from '../decoders';
import { reasonOf } from '../import-error';
import { LIBRARY_EXTENSIONS } from './extension-support';
import type { Gltf } from './schema';

const NO_BYTES = new Uint8Array();

async function decodersFor(gltf: Gltf): Promise<{ extensions: string[]; dependencies: Record<string, unknown> }> {
  const dependencies: Record<string, unknown> = {};
  const extensions = LIBRARY_EXTENSIONS.map((extension): string => extension.EXTENSION_NAME).filter(
    (name) => !name.endsWith('_compression'),
  );
  if (gltf.meshes.some((mesh) => mesh.primitives.some((part) => part.extensions?.KHR_draco_mesh_compression))) {
    dependencies['draco3d.decoder'] = await loadDraco();
    extensions.push('KHR_draco_mesh_compression');
  }
  if (gltf.bufferViews.some((view) => view.extensions?.EXT_meshopt_compression)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    dependencies['meshopt.decoder'] = MeshoptDecoder;
    extensions.push('EXT_meshopt_compression');
  }
  return { extensions, dependencies };
}

/** The images that a texture offers, the best first: Basis loses the most, and any of them may be absent. */
export function imageChoices({ source, extensions }: Gltf['textures'][number]): number[] {
  const { EXT_texture_webp: webp, EXT_texture_avif: avif, KHR_texture_basisu: basis } = extensions ?? {};
  return [source, webp?.source, avif?.source, basis?.source].filter((image) => image !== undefined);
}

/**
 * Has glTF Transform decode the accessors, meshes and materials, which it lists in the file's order.
 * It sees no nodes, since it would split each matrix into parts and so lose shear and zero scales. It sees one blank
 * image for each texture, so that its textures match the file's and images are read only when needed.
 */
export async function decodeDocument(gltf: Gltf, buffers: (Uint8Array | null)[]): Promise<Root> {
  const { extensions, dependencies } = await decodersFor(gltf);
  const { bufferViews, accessors, meshes, materials, samplers } = gltf;
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: extensions,
    buffers: gltf.buffers.map((buffer, index) => ({ ...buffer, uri: `buffer${index}` })),
    images: gltf.textures.map(() => ({ uri: 'blank' })),
    textures: gltf.textures.map(({ sampler }, source) => ({ sampler, source })),
    ...{ bufferViews, accessors, meshes, materials, samplers },
  };
  const resources = Object.fromEntries(buffers.map((bytes, index) => [`buffer${index}`, bytes ?? NO_BYTES]));
  const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(LIBRARY_EXTENSIONS)
    .registerDependencies(dependencies);
  try {
    return (await io.readJSON({ json, resources: { ...resources, blank: NO_BYTES } } as JSONDocument)).getRoot();
  } catch (cause) {
    throw new Error(`its mesh data is damaged (${reasonOf(cause)})`, { cause });
  }
}
