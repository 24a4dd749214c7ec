// What a mesh file is made of, and so what a material lies on.
import { boundsSize, transformBounds } from './bounds';
import type { MeshFile, Scene } from './scene';

export type Shape = 'triangles' | 'points' | 'strands' | 'volume';

export function shapeOf({ cloud, strands, volume }: MeshFile): Shape {
  if (volume) return 'volume';
  if (strands) return 'strands';
  return cloud ? 'points' : 'triangles';
}

/** The objects that have one material. */
export interface MaterialUse {
  /** Empty if there is no such object. */
  shapes: Shape[];
  /** Whether one of them is a volume that can glow. */
  hasHeat: boolean;
  /** The longest side of the first of them, or 0. */
  sizeMetres: number;
}

export function materialUse({ meshes, instances }: Pick<Scene, 'meshes' | 'instances'>, id: string): MaterialUse {
  const users = instances.filter(({ materials }) => materials.includes(id));
  const meshIds = new Set(users.map(({ mesh }) => mesh));
  const used = meshes.filter((mesh) => meshIds.has(mesh.id));
  const bounds = used.find((mesh) => mesh.id === users[0].mesh)?.bounds;
  return {
    shapes: [...new Set(used.map(shapeOf))],
    hasHeat: used.some(({ volume }) => volume?.hasHeat),
    sizeMetres: bounds ? Math.max(...boundsSize(transformBounds(users[0].transform, bounds))) : 0,
  };
}
