import { type BufferGeometry, Color, Float32BufferAttribute, MathUtils, Vector3 } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { type ProfilePoint, vessel } from './lathe';

const { smoothstep } = MathUtils;

// prettier-ignore
const BOTTLE: ProfilePoint[] = [
  [0, 0], [0.1, 0], [0.125, 0.012], [0.19, 0.1], [0.245, 0.26], [0.225, 0.43], [0.13, 0.6], [0.065, 0.75],
  [0.052, 0.89], [0.078, 0.985], [0.073, 1], [0.06, 0.99], [0.04, 0.89], [0.04, 0.75],
];

// prettier-ignore
const BOWL: ProfilePoint[] = [
  [0, 0], [0.3, 0], [0.42, 0.03], [0.72, 0.22], [0.92, 0.46], [0.995, 0.62], [0.98, 0.645], [0.955, 0.62],
  [0.88, 0.47], [0.68, 0.25], [0.38, 0.08], [0, 0.05],
];

/** A bottle with twisted flutes. Vertex colours shade its glaze from the foot to the lip. */
export function flutedBottle(height: number, footSrgbHex: string, lipSrgbHex: string): BufferGeometry {
  const flutes = 18;
  const [foot, lip] = [new Color(footSrgbHex), new Color(lipSrgbHex)];
  const geometry = weld(vessel(BOTTLE, flutes * 8, 78));
  const positions = geometry.getAttribute('position');
  const colors: number[] = [];
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const { x, y, z } = new Vector3().fromBufferAttribute(positions, vertex);
    const depth = 0.028 * smoothstep(y, 0.02, 0.15) * (1 - smoothstep(y, 0.55, 0.85));
    const swell = 1 + depth * Math.cos(flutes * (Math.atan2(z, x) + 1.4 * y));
    positions.setXYZ(vertex, x * swell, y, z * swell);
    colors.push(...new Color().lerpColors(foot, lip, smoothstep(y, 0.05, 0.8)));
  }
  geometry.setAttribute('color', new Float32BufferAttribute(colors, 3));
  geometry.computeVertexNormals();
  return geometry.scale(height, height, height);
}

/** Its texture coordinates repeat a tiling image five times round. */
export function bowl(radius: number): BufferGeometry {
  const geometry = vessel(BOWL, 80, 55);
  const [positions, uvs] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  for (let vertex = 0; vertex < uvs.count; vertex++) {
    const { x, y, z } = new Vector3().fromBufferAttribute(positions, vertex);
    uvs.setXY(vertex, 5 * uvs.getX(vertex), 0.7 * (Math.hypot(x, z) + y));
  }
  return geometry.scale(radius, radius, radius);
}

/** Joins the lathe's seam, so that new normals are smooth across it. */
function weld(geometry: BufferGeometry): BufferGeometry {
  return mergeVertices(geometry.deleteAttribute('normal').deleteAttribute('uv'), 1e-5);
}
