// A room under any number of textured lamps of one total power. The camera looks down from below them, and sees none.
import { IDENTITY } from '../../../document/affine';
import type { CachedFile } from '../../../document/scene';
import type { Vec3 } from '../../../document/vector';
import { cameraAt, material, SQUARE_CORNERS, textureSlot, writeMesh, writeTexture, type Shot } from '../scene-parts';

/** A corner and two sides. It faces along their cross product. */
type Quad = [Vec3, Vec3, Vec3];

const ROOM = { side: 10, height: 4 };
/** The space that the lamps are spread through, and what they come to together. */
const LAMPS = { side: 8, lowest: 2.5, highest: 3.5, squareMetres: 2, radiance: 100 };
/** Multiples of these, modulo 1, fill a cube evenly at any count. */
const STRIDES = [1, 2, 3].map((power) => 1.2207440846 ** -power);
const TEXTURE_SIDE = 16;

function box([x, y, z]: Vec3, side: number, height: number): Quad[] {
  // prettier-ignore
  const edges: Vec3[] = [[side, 0, 0], [0, height, 0], [0, 0, side]];
  return edges.flatMap((edge, axis) =>
    [0, 1].map((far): Quad => {
      const corner: Vec3 = [x + far * edge[0], y + far * edge[1], z + far * edge[2]];
      return [corner, edges[(axis + 1) % 3], edges[(axis + 2) % 3]];
    }),
  );
}

function lamps(count: number): Quad[] {
  const side = Math.sqrt(LAMPS.squareMetres / count);
  return Array.from({ length: count }, (_, index) => {
    const [x, z, y] = STRIDES.map((stride) => (0.5 + stride * index) % 1);
    const across = (share: number): number => (share - 0.5) * LAMPS.side - side / 2;
    const corner: Vec3 = [across(x), LAMPS.lowest + y * (LAMPS.highest - LAMPS.lowest), across(z)];
    return [corner, [side, 0, 0], [0, 0, side]];
  });
}

function writeQuads(folder: string, id: string, quads: Quad[]): Promise<CachedFile> {
  const positions = quads.flatMap(([corner, a, b]) =>
    SQUARE_CORNERS.flatMap(([u, v]) => corner.map((start, axis) => start + u * a[axis] + v * b[axis])),
  );
  const uv0 = Float32Array.from(quads.flatMap(() => SQUARE_CORNERS.flat()));
  return writeMesh(folder, id, { positions: Float32Array.from(positions), uv0 });
}

/** Warm and cool checks. */
function writeGlow(folder: string): Promise<CachedFile> {
  const texels = Array.from({ length: TEXTURE_SIDE ** 2 }, (_, at) =>
    (Math.floor((at % TEXTURE_SIDE) / 4) + Math.floor(at / TEXTURE_SIDE / 4)) % 2
      ? [255, 200, 120, 255]
      : [40, 70, 130, 255],
  );
  return writeTexture(folder, 'glow', {
    width: TEXTURE_SIDE,
    height: TEXTURE_SIDE,
    texels: Uint8Array.from(texels.flat()),
  });
}

export async function emitterRoom(folder: string, count: number): Promise<Shot> {
  const blocks = [-3, -0.5, 2].flatMap((x) => [-3, 0].flatMap((z) => box([x, -0.1, z], 1, 1)));
  const room = [...box([-ROOM.side / 2, 0, -ROOM.side / 2], ROOM.side, ROOM.height), ...blocks];
  const meshes = [await writeQuads(folder, 'room', room), await writeQuads(folder, `lamps-${count}`, lamps(count))];
  const glow = await writeGlow(folder);
  const matte = { metallic: 0, roughness: 1 };
  const materials = [
    material('plaster', { ...matte, baseColor: [0.6, 0.6, 0.6] }),
    material('lamp', {
      ...{ ...matte, baseColor: [0, 0, 0], emission: [LAMPS.radiance, LAMPS.radiance, LAMPS.radiance] },
      textures: { emissive: textureSlot(glow.id, { colorSpace: 'linear' }) },
    }),
  ];
  const instances = meshes.map(({ id }, at) => ({ id, mesh: id, materials: [materials[at].id], transform: IDENTITY }));
  return {
    name: `${count} emitters`,
    scene: { meshes, textures: [glow], materials, instances },
    environment: { map: null, color: [0, 0, 0] },
    camera: cameraAt([0, 2.3, 4.5], [0, 0, 1]),
  };
}
