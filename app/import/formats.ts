import { SCENE_EXTENSIONS, exportAdvice, fileExtension, type ModelExtension } from '../document/file-kinds';
import type { Reader } from './import-context';

export interface Format {
  name: string;
  /** A reader's code is loaded when a file first needs it. */
  loadReader: () => Promise<Reader>;
}

const GLTF: Format = { name: 'glTF', loadReader: async () => (await import('./gltf/read-gltf')).readGltf };
const USD: Format = { name: 'USD', loadReader: async () => (await import('./usd/read-usd')).readUsd };

const FORMATS: Partial<Record<ModelExtension, Format>> = {
  glb: GLTF,
  gltf: GLTF,
  usd: USD,
  usda: USD,
  usdc: USD,
  usdz: USD,
  obj: { name: 'OBJ', loadReader: async () => (await import('./obj/read-obj')).readObj },
  ply: { name: 'PLY', loadReader: async () => (await import('./ply/read-ply')).readPly },
  stl: { name: 'STL', loadReader: async () => (await import('./stl/read-stl')).readStl },
  fbx: { name: 'FBX', loadReader: async () => (await import('./fbx/read-fbx')).readFbx },
};

/** Refuses a file of any other kind, with advice if it is a known one. */
export function formatOf(path: string): Format {
  const extension = fileExtension(path) as ModelExtension;
  const format = Object.hasOwn(FORMATS, extension) && FORMATS[extension];
  if (format) return format;
  const known = new Intl.ListFormat('en').format(SCENE_EXTENSIONS.map((name) => `.${name}`));
  throw new Error(exportAdvice(path) ?? `Tessera reads scenes from ${known} files`);
}
