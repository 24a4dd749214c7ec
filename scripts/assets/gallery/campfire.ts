import { CylinderGeometry, IcosahedronGeometry, MathUtils, PlaneGeometry, type BufferGeometry } from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { denseVdb, type Lattice } from '../../../app/cli/bench/effects-cycles/dense-vdb';
import { swell } from '../../../app/cli/bench/effects-cycles/scenes/parts';
import type { Vec3 } from '../../../app/document/vector';
import { add, scale } from '../../../app/document/vector-math';
import { seededRandom } from '../random';
import { Stage } from './stage';

const LATTICE: Lattice = { corner: [-0.32, 0, -0.24], voxelSize: 0.005, voxels: [128, 128, 96] };
const FLAME = { radius: 0.2, height: 0.42 };
const [STONES, LOGS] = [15, 7];

/** Moved by eddies that are tall, and grow as they rise. */
function stirred([x, y, z]: Vec3): Vec3 {
  const eddy = (size: number): Vec3 => [0, 1, 2].map((axis) => swell([x, 0.5 * y, z], size, axis)) as Vec3;
  return add([x, y, z], scale(add(eddy(9), scale(eddy(23), 0.4)), 0.025 + 0.2 * y));
}

/** Gas burns in a thin skin round the fuel, which rises in tongues. */
function heatAt(position: Vec3): number {
  const [x, y, z] = stirred(position);
  const tongues = 0.55 * swell([x, 0.12 * y, z], 15, 3);
  const fuel = 1 - (Math.hypot(x, 1.3 * z) / FLAME.radius) ** 1.6 - y / FLAME.height + tongues - 0.12;
  return fuel > -0.1 ? Math.exp(-((fuel / (fuel < 0 ? 0.06 : 0.09)) ** 2)) * (1 - 0.75 * position[1]) : 0;
}

export const flames = (): Uint8Array => denseVdb([{ name: 'flame', valueAt: heatAt }], LATTICE);

function roughened(smooth: BufferGeometry, frequency: number, metres: number, slice: number): BufferGeometry {
  const geometry = mergeVertices(smooth.deleteAttribute('normal').deleteAttribute('uv'));
  const positions = geometry.getAttribute('position');
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const at: Vec3 = [positions.getX(vertex), positions.getY(vertex), positions.getZ(vertex)];
    const bump = (axis: number): number =>
      swell(at, frequency, slice + axis) + 0.25 * swell(at, 4 * frequency, slice + axis);
    positions.setXYZ(vertex, ...add(at, scale([bump(0), bump(1), bump(2)], metres)));
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** The hearth, without its flames. */
export function campfire(): Promise<Uint8Array> {
  const stage = new Stage();
  const random = seededRandom(5);
  const ground = new PlaneGeometry(5, 6, 220, 260).rotateX(-Math.PI / 2).translate(0, 0, -1.5);
  stage.add('Ground', roughened(ground, 6, 0.016, 0), { color: '#a89a86', roughness: 0.9 });
  for (let index = 0; index < STONES; index++) {
    const [angle, size] = [(2 * Math.PI * index) / STONES, MathUtils.lerp(0.06, 0.085, random())];
    const stone = roughened(new IcosahedronGeometry(size, 12).scale(1, 0.65, 1), 11, 0.025, index);
    const at: Vec3 = [0.37 * Math.cos(angle), 0.02, 0.37 * Math.sin(angle)];
    stage.add(`Stone ${index + 1}`, stone, { color: '#a3a19d', roughness: 0.7 }, at);
  }
  for (let index = 0; index < LOGS; index++) {
    const log = roughened(new CylinderGeometry(0.021, 0.028, 0.27, 20, 30), 22, 0.008, index);
    log.rotateZ(MathUtils.lerp(0.85, 1.15, random())).translate(0.135, 0.08, 0);
    stage.add(`Log ${index + 1}`, log.rotateY((2 * Math.PI * index) / LOGS), { color: '#33241c', roughness: 0.8 });
  }
  return stage.shoot([0, 1.05, 2.5], [0, 0.16, 0], 16.5);
}
