import type { SideFiles } from '../files/side-files';
import { ImporterFault } from '../import-error';
import { NONE, type Channel, type PolygonMesh } from '../mesh/polygon-mesh';

/** Whether an image is there, and is no empty file or other placeholder. Loading it reports the cause if not. */
export async function canOpenImage(sideFiles: SideFiles, reference: string, from: string): Promise<boolean> {
  try {
    await sideFiles.open(reference, from, 'image');
    return true;
  } catch (error) {
    if (error instanceof ImporterFault) throw error;
    return false;
  }
}

/** The mesh's colours, with none on the faces that have a texture. `isTextured` is for each material. */
export function colorsBesideTextures(
  { colors, corners, faceSizes, faceMaterials }: Omit<PolygonMesh, 'materials'>,
  isTextured: boolean[],
): Channel | undefined {
  if (!colors || isTextured.every(Boolean)) return undefined;
  const indices = (colors.indices ?? corners).slice();
  for (let face = 0, at = 0; at < indices.length; face++) {
    const end = at + (faceSizes?.[face] ?? 3);
    if (isTextured[faceMaterials?.[face] ?? 0]) indices.fill(NONE, at, end);
    at = end;
  }
  return { values: colors.values, indices };
}
