// What `extras.tessera` restores of a material that Tessera exported.
import type { TextureRole } from '../../document/material';
import type { ImageSource, MaterialFactors, TextureMap } from '../material/material-request';
import type { GltfMaterial } from './schema';

/** Under a triplanar material, set 0 is a box projection for other programs, and this is the mesh's own first set. */
export const PROJECTED_MESH_UV_SET = 1;

export interface RestoredMap {
  role: TextureRole;
  /** Null where the role is to stay empty. */
  map: (TextureMap & { texCoord: number }) | null;
}

export function ownFactors({ extras }: GltfMaterial): Partial<MaterialFactors> {
  return Object.fromEntries(Object.entries(extras?.tessera?.factors ?? {}).filter(([, value]) => value !== undefined));
}

/** All or none: without its height map, say, the normal map that stands in for that has to stay. */
export function ownMaps({ extras }: GltfMaterial, images: ImageSource[]): RestoredMap[] {
  const restored = Object.entries(extras?.tessera?.maps ?? {}).map(([role, own]) => ({
    role: role as TextureRole,
    map: own && { ...own, images: images.filter((image) => 'name' in image && image.name === own.image) },
  }));
  return restored.every(({ map }) => !map || map.images.length === 1) ? restored : [];
}
