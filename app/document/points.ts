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
