// Scenes in which one ray, or one path, takes far longer than a launch may.
import { IDENTITY } from '../../../document/affine';
import { counted } from '../../../document/counted';
import type { CachedFile, Instance } from '../../../document/scene';
import type { Vec3 } from '../../../document/vector';
import { add, normalize, scale } from '../../../document/vector-math';
import { noise } from '../scan-mesh';
import {
  cameraAt,
  material,
  SQUARE_CORNERS,
  squareAt,
  textureSlot,
  WHITE_SKY,
  writeMesh,
  writeSquare,
  writeTexture,
  type Shot,
} from '../scene-parts';

const HEAD_ON = cameraAt([0, 0, 0.9], [0, 0, 0]);
const SLIVER_WIDTH = 4e-5;
const LEAF_SIDE = 256;
/** One texel in so many is leaf, so a ray passes about as many layers. */
const TEXELS_PER_LEAF = 4099;

function shotOf(name: string, mesh: CachedFile): Shot {
  const instances = [{ id: mesh.id, mesh: mesh.id, materials: ['grey'], transform: IDENTITY }];
  const scene = { meshes: [mesh], textures: [], materials: [material('grey')], instances };
  return { name, scene, environment: WHITE_SKY, camera: HEAD_ON };
}

export async function coincidentTriangles(folder: string, count: number): Promise<Shot> {
  const positions = Float32Array.of(-3, -1, 0, 3, -1, 0, 0, 2, 0);
  const indices = new Uint32Array(3 * count).map((_, corner) => corner % 3);
  return shotOf(counted(count, 'coincident triangle'), await writeMesh(folder, 'coincident', { positions, indices }));
}

/** Each spans the ball, so that every box overlaps most others, and each is too thin to stop many rays. */
export async function sliverBall(folder: string, count: number): Promise<Shot> {
  const direction = (seed: number): Vec3 => normalize([0, 1, 2].map((axis) => noise(3 * seed + axis) - 0.5) as Vec3);
  const positions = new Float32Array(9 * count);
  for (let sliver = 0; sliver < count; sliver++) {
    const [tip, base, side] = [0, 1, 2].map((part) => scale(direction(3 * sliver + part), 0.8));
    positions.set([...tip, ...base, ...add(base, scale(side, SLIVER_WIDTH))], 9 * sliver);
  }
  return shotOf(counted(count, 'sliver'), await writeMesh(folder, 'slivers', { positions }));
}

/** A wall behind the layers sends shadow rays back through all of them. */
export async function leafLayers(folder: string, count: number): Promise<Shot> {
  const layers = Array.from({ length: count }, (_, layer) => layer);
  const corners = (valuesOf: (layer: number, x: number, y: number) => number[]): Float32Array =>
    Float32Array.from(layers.flatMap((layer) => SQUARE_CORNERS.flatMap(([x, y]) => valuesOf(layer, x, y))));
  const leaves = await writeMesh(folder, 'leaves', {
    positions: corners((layer, x, y) => [4 * x - 2, 4 * y - 2, (-0.1 * layer) / count]),
    uv0: corners((layer, x, y) => [x + noise(2 * layer), y + noise(2 * layer + 1)]),
  });
  const texels = new Uint8Array(4 * LEAF_SIDE ** 2).map((_, byte) => ((byte >> 2) % TEXELS_PER_LEAF === 0 ? 255 : 0));
  const holes = await writeTexture(folder, 'holes', { width: LEAF_SIDE, height: LEAF_SIDE, texels });
  const opacity = textureSlot(holes.id, { colorSpace: 'linear', channel: 3, nearest: true });
  const wall = await writeSquare(folder);
  const scene = {
    meshes: [leaves, wall],
    textures: [holes],
    materials: [material('grey'), material('leaf', { alphaMode: 'mask', textures: { opacity } })],
    instances: [
      { id: 'leaves', mesh: leaves.id, materials: ['leaf'], transform: IDENTITY },
      { id: 'wall', mesh: wall.id, materials: ['grey'], transform: squareAt([-2, -2, -0.11], [4, 0, 0], [0, 4, 0]) },
    ],
  };
  return { name: `${counted(count, 'layer')} of leaves`, scene, environment: WHITE_SKY, camera: HEAD_ON };
}

/** White metal loses no light, so roulette ends no path. The walls cross at the edges, so that none escapes. */
export async function mirrorBox(folder: string, bounces: number): Promise<Shot> {
  const square = await writeSquare(folder);
  const instances = [0, 1, 2].flatMap((axis) => {
    const turned = (vector: Vec3): Vec3 => vector.map((_, index) => vector[(index + axis) % 3]) as Vec3;
    return [-1, 1].map((side): Instance => {
      const transform = squareAt(turned([-2, -2, side]), turned([4, 0, 0]), turned([0, 4, 0]));
      return { id: `wall ${axis} ${side}`, mesh: square.id, materials: ['mirror'], transform };
    });
  });
  const materials = [material('mirror', { baseColor: [1, 1, 1], metallic: 1, roughness: 0 })];
  const scene = { meshes: [square], textures: [], materials, instances };
  return {
    name: `Mirror box, ${counted(bounces, 'bounce')}`,
    scene,
    environment: WHITE_SKY,
    camera: HEAD_ON,
    bounces,
  };
}
