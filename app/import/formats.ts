import {
  MODEL_EXTENSIONS,
  SCENE_EXTENSIONS,
  exportAdvice,
  fileExtension,
  partAdvice,
  type ModelExtension,
} from '../document/file-kinds';
import { readRange, subRange, type FileRange } from './files/file-range';
import type { SourceFiles } from './files/source-files';
import type { Reader } from './import-context';

export interface Format {
  name: string;
  /** A reader's code is loaded when a file first needs it. */
  loadReader: () => Promise<Reader>;
}

const GLTF: Format = { name: 'glTF', loadReader: async () => (await import('./gltf/read-gltf')).readGltf };
const USD: Format = { name: 'USD', loadReader: async () => (await import('./usd/read-usd')).readUsd };
const LAS: Format = { name: 'LAS', loadReader: async () => (await import('./las/read-las')).readLas };
const XYZ: Format = { name: 'XYZ', loadReader: async () => (await import('./xyz/read-xyz')).readXyz };
const VDB: Format = { name: 'OpenVDB', loadReader: async () => (await import('./volume/read-volume')).readVolume };

const FORMATS: Record<ModelExtension, Format> = {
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
  las: LAS,
  laz: LAS,
  pts: { ...XYZ, name: 'PTS' },
  xyz: XYZ,
  xyzrgb: XYZ,
  xyzn: XYZ,
  csv: XYZ,
  tsv: XYZ,
  asc: XYZ,
  txt: XYZ,
  hair: { name: 'HAIR', loadReader: async () => (await import('./hair/read-hair')).readHair },
  vdb: VDB,
  nvdb: { ...VDB, name: 'NanoVDB' },
};

/** How the files of each format begin. OBJ and tables of points have no such mark. */
const SIGNATURES: [RegExp, ModelExtension][] = [
  [/^(glTF|\s*\{)/, 'gltf'],
  [/^(PXR-USDC|#usda)/, 'usd'],
  [/^(Kaydara FBX|; FBX)/, 'fbx'],
  [/^LASF/, 'las'],
  [/^HAIR/, 'hair'],
  [/^ BDV/, 'vdb'],
  [/^NanoVDB/, 'nvdb'],
  [/^ply\s/i, 'ply'],
  [/^\s*solid\s/i, 'stl'],
];
const HEAD_BYTES = 84;

async function extensionByContent(range: FileRange): Promise<ModelExtension | undefined> {
  if ((await import('./stl/read-binary')).hasBinarySize(range)) return 'stl';
  const head = new TextDecoder().decode(readRange(subRange(range, 0, HEAD_BYTES)));
  return SIGNATURES.find(([signature]) => signature.test(head))?.[1];
}

/** Goes by the name, or by the content if the name has no extension. Refuses any other file, with advice if it can. */
export async function formatOf(path: string, files: SourceFiles): Promise<Format> {
  const named = fileExtension(path);
  const extension = named
    ? MODEL_EXTENSIONS.find((known) => known === named)
    : await extensionByContent((await files.open(path)).range);
  if (extension) return FORMATS[extension];
  const known = new Intl.ListFormat('en').format(SCENE_EXTENSIONS.map((name) => `.${name}`));
  throw new Error(exportAdvice(path) ?? partAdvice(path) ?? `Tessera reads scenes from ${known} files`);
}
