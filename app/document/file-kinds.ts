/** Lower case, with no dot. */
export const SCENE_EXTENSIONS = ['gltf', 'glb', 'zip'] as const;
export const ENVIRONMENT_EXTENSIONS = ['hdr', 'exr'] as const;

export type FileKind = 'scene' | 'environment';

/** The end of a file's name, in lower case and with no dot. Empty when there is none. */
export function fileExtension(path: string): string {
  return /\.([^./\\]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

/** What opening this file would do, going by its name. */
export function fileKind(path: string): FileKind | null {
  const extension = fileExtension(path);
  if (SCENE_EXTENSIONS.some((known) => known === extension)) return 'scene';
  if (ENVIRONMENT_EXTENSIONS.some((known) => known === extension)) return 'environment';
  return null;
}
