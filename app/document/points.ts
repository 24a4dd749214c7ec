// Point clouds: what one holds, and how all of a scene's are shown.

export const POINT_SHAPES = ['discs', 'spheres'] as const;
/** `file` is the file's colours, or else its intensities. What a cloud lacks leaves the material's colour alone. */
export const POINT_COLORINGS = ['file', 'height', 'intensity', 'class', 'material'] as const;

export interface PointStyle {
  shape: (typeof POINT_SHAPES)[number];
  /** A factor on each point's own radius, which at 1 just closes the surface. */
  size: number;
  /** It multiplies the material's base colour. */
  colorBy: (typeof POINT_COLORINGS)[number];
  showOutliers: boolean;
}

export const DEFAULT_POINT_STYLE: PointStyle = { shape: 'discs', size: 1, colorBy: 'file', showOutliers: false };
export const POINT_SIZE_RANGE = { min: 0.1, max: 4 };

/** How many nearest points decide each point's radius and normal. */
export const NEIGHBOURS = { min: 1, max: 64, usual: 16 };

export interface CloudInfo {
  points: number;
  hasColors: boolean;
  hasClasses: boolean;
  hasNormals: boolean;
  hasIntensities: boolean;
  /** Only if it is not the usual count, which then is part of the mesh's id too. */
  neighbours?: number;
}

export type PointColoring = PointStyle['colorBy'];

/** Whether the cloud has what this colouring reads. */
export function offersColoring({ hasColors, hasIntensities, hasClasses }: CloudInfo, coloring: PointColoring): boolean {
  const offers = { file: hasColors || hasIntensities, intensity: hasIntensities, class: hasClasses };
  return { ...offers, height: true, material: true }[coloring];
}

/** Those that at least one of the meshes offers. None, if none is a cloud. */
export function offeredColorings(meshes: { cloud?: CloudInfo }[]): PointColoring[] {
  return POINT_COLORINGS.filter((coloring) => meshes.some(({ cloud }) => cloud && offersColoring(cloud, coloring)));
}

export function cloudIdsOf(meshes: { id: string; cloud?: CloudInfo }[]): Set<string> {
  return new Set(meshes.filter(({ cloud }) => cloud).map(({ id }) => id));
}
