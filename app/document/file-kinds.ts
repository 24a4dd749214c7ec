const MESH_EXTENSIONS = ['glb', 'gltf', 'usdz', 'usd', 'usdc', 'usda', 'fbx', 'obj', 'ply', 'stl'] as const;
const CLOUD_EXTENSIONS = ['las', 'laz', 'pts', 'xyz', 'xyzrgb', 'xyzn'] as const;
const STRAND_AND_VOLUME_EXTENSIONS = ['hair', 'vdb', 'nvdb'] as const;
const TABLE_EXTENSIONS = ['csv', 'tsv', 'asc', 'txt'] as const;

/** Lower case, with no dot. Of a folder that holds one model in several formats, the earliest here is opened. */
export const MODEL_EXTENSIONS = [
  ...MESH_EXTENSIONS,
  ...CLOUD_EXTENSIONS,
  ...STRAND_AND_VOLUME_EXTENSIONS,
  ...TABLE_EXTENSIONS,
] as const;
export const SCENE_EXTENSIONS = [...MODEL_EXTENSIONS, 'zip'] as const;
export const ENVIRONMENT_EXTENSIONS = ['hdr', 'exr'] as const;

export const PROJECT_EXTENSION = 'tessera';
/** Of the images that a texture slot takes. */
export const MAP_EXTENSIONS = [
  'png',
  'jpg',
  'jpeg',
  'tga',
  'tif',
  'tiff',
  'exr',
  'webp',
  'avif',
  'bmp',
  'gif',
  'dds',
  'ktx2',
];

export type ModelExtension = (typeof MODEL_EXTENSIONS)[number];
export type FileKind = 'scene' | 'environment';

const FOREIGN_FORMATS = [
  { extensions: ['blend', 'blend1'], what: 'a Blender project', advice: 'in Blender, use File > Export > glTF 2.0' },
  {
    extensions: ['step', 'stp', 'iges', 'igs', 'x_t', 'sldprt', 'sldasm', 'ipt', 'f3d', '3dm', 'dwg', 'skp'],
    what: 'a CAD model such as STEP',
    advice: 'export a mesh from the CAD program, as glTF, OBJ or STL',
  },
  { extensions: ['abc'], what: 'an Alembic cache', advice: 'export the frame that you want as glTF, USD or FBX' },
  {
    extensions: ['max', 'ma', 'mb', 'c4d', 'hip', 'ztl', 'zpr', 'spp'],
    what: "another program's project",
    advice: 'export it from there as glTF, USD or FBX',
  },
  {
    extensions: ['dae', '3ds', '3mf', 'lwo', 'wrl', 'x3d'],
    what: 'a model in a format that is not read',
    advice: 'export it as glTF, USD, FBX or OBJ',
  },
  {
    extensions: ['e57', 'pcd', 'ptx', 'rcp', 'rcs', 'fls'],
    what: 'a point cloud in a format that is not read',
    advice: "save it as LAZ or PLY, with CloudCompare or the scanner's own program",
  },
  {
    extensions: ['crdownload', 'part', 'download'],
    what: 'an unfinished download',
    advice: 'let it finish, or download it again',
  },
  { extensions: ['rar', '7z', 'tar', 'gz', 'tgz'], what: 'an archive other than zip', advice: 'unpack it first' },
];

/** For files that are easily taken for the model that they belong to. */
const PART_ADVICE = new Map([
  ['mtl', 'it holds only materials; open the .obj file that uses it'],
  ['xlsx', 'it is a spreadsheet; if it lists points, save it as CSV'],
  ['bin', 'it may be the data of a glTF model; open the .gltf file that uses it'],
]);

/** The end of a file's name, in lower case and with no dot. Empty when there is none. */
export function fileExtension(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

/** Whether its format can hold triangles. */
export const isMeshFile = (path: string): boolean => MESH_EXTENSIONS.some((known) => known === fileExtension(path));

/** Such a file may list points, but is as often a licence or a parts list: beside a model, it is no model itself. */
export const isTableFile = (path: string): boolean => TABLE_EXTENSIONS.some((known) => known === fileExtension(path));

/** What opening this file would do, going by its name. */
export function fileKind(path: string): FileKind | null {
  const extension = fileExtension(path);
  if (SCENE_EXTENSIONS.some((known) => known === extension)) return 'scene';
  if (ENVIRONMENT_EXTENSIONS.some((known) => known === extension)) return 'environment';
  return null;
}

/** For a well-known kind of file that is not read, a phrase that says what it is and what to do instead. */
export function exportAdvice(path: string): string | null {
  const format = FOREIGN_FORMATS.find(({ extensions }) => extensions.includes(fileExtension(path)));
  return format ? `it is ${format.what}; ${format.advice}` : null;
}

/** For a model's side file, a phrase that says what to open instead. */
export function partAdvice(path: string): string | null {
  return PART_ADVICE.get(fileExtension(path)) ?? null;
}
