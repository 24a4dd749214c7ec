// Shapes turned about the Y axis, standing on y = 0.
import { type BufferGeometry, LatheGeometry, Path, SplineCurve, Vector2 } from 'three';

/** A radius and a height. */
export type ProfilePoint = [number, number];

/** A smooth wall through `profile`, which runs up the outside and may come back down the inside. */
export function vessel(profile: ProfilePoint[], segments: number, rings: number): BufferGeometry {
  const points = new SplineCurve(profile.map((point) => new Vector2(...point))).getPoints(rings);
  return new LatheGeometry(points, segments);
}

/** A disc with rounded edges. Its texture is laid on from above, spanning `textureMetres`. */
export function slab(radius: number, height: number, bevel: number, textureMetres = 1.6): BufferGeometry {
  const outline = new Path()
    .moveTo(0, 0)
    .absarc(radius - bevel, bevel, bevel, -Math.PI / 2, 0)
    .absarc(radius - bevel, height - bevel, bevel, 0, Math.PI / 2)
    .lineTo(0, height);
  const geometry = new LatheGeometry(outline.getPoints(3), 160);
  const [positions, uvs] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  for (let vertex = 0; vertex < positions.count; vertex++) {
    // The height shifts the texture, so that veins run down the side at a slant.
    const [x, y, z] = [positions.getX(vertex), positions.getY(vertex), positions.getZ(vertex)];
    uvs.setXY(vertex, 0.5 + (x + y) / textureMetres, 0.5 + z / textureMetres);
  }
  geometry.normalizeNormals();
  return geometry;
}
