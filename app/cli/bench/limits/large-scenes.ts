// Scenes that pass a small memory budget.
import { IDENTITY, translation } from '../../../document/affine';
import type { TextureSlot } from '../../../document/material';
import type { CachedFile, Instance } from '../../../document/scene';
import type { Affine, Vec3 } from '../../../document/vector';
import { add, scale } from '../../../document/vector-math';
import { makeScanMesh, noise } from '../scan-mesh';
import {
  cameraAt,
  material,
  squareAt,
  textureSlot,
  WHITE_SKY,
  writeMesh,
  writeSquare,
  writeTexture,
  type Shot,
} from '../scene-parts';

/** The tracer keeps a copy for each id, so a few files stand for all the textures. */
const TEXTURE_FILES = 3;
/** So much of a texture, on a panel of the far wall, is about a texel for each pixel at 4096 texels and 1080 rows. */
const CROP = 1 / 32;
const SMALL_MESH_TRIANGLES = 300;

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Squares of light colours, under a grain that only the finest level shows. */
function writePattern(folder: string, index: number, side: number): Promise<CachedFile> {
  const words = new Uint32Array(side * side);
  for (let texel = 0; texel < words.length; texel++) {
    const square = Math.floor((8 * (texel % side)) / side) + 8 * Math.floor((8 * texel) / words.length);
    const [color, grain] = [noise(64 * index + square) * 2 ** 24, noise(texel) * 2 ** 24];
    words[texel] = 0xff909090 + (color & 0x3f3f3f) + (grain & 0x1f1f1f);
  }
  return writeTexture(folder, `pattern ${index}`, { width: side, height: side, texels: new Uint8Array(words.buffer) });
}

function wallOfPanels(corner: Vec3, across: Vec3, columns: number, up: Vec3): Affine[] {
  return range(4 * columns).map((panel) => {
    const offset = add(scale(across, panel % columns), scale(up, Math.floor(panel / columns)));
    return squareAt(add(corner, offset), across, up);
  });
}

/** A room of 8 x 4 x 4 m, open towards the camera. Its walls and floor are 96 panels, each with a texture of its own. */
export async function texturedRoom(folder: string, side: number): Promise<Shot[]> {
  const files: CachedFile[] = [];
  for (const index of range(TEXTURE_FILES)) files.push(await writePattern(folder, index, side));
  const square = await writeSquare(folder);
  const panels = [
    ...wallOfPanels([-4, 0, 0], [1, 0, 0], 8, [0, 1, 0]),
    ...wallOfPanels([-4, 0, 4], [1, 0, 0], 8, [0, 0, -1]),
    ...wallOfPanels([-4, 0, 4], [0, 0, -1], 4, [0, 1, 0]),
    ...wallOfPanels([4, 0, 0], [0, 0, 1], 4, [0, 1, 0]),
  ];
  const textures = panels.map((_, index) => ({ id: `panel ${index}`, file: files[index % files.length].file }));
  const instances: Instance[] = [
    ...textures.map(({ id }, index) => ({ id, mesh: square.id, materials: [id], transform: panels[index] })),
    { id: 'ceiling', mesh: square.id, materials: ['grey'], transform: squareAt([-4, 4, 0], [8, 0, 0], [0, 0, 4]) },
  ];
  const sceneWith = (slot: Partial<TextureSlot>): Shot['scene'] => {
    const looks = textures.map(({ id }) =>
      material(id, { baseColor: [1, 1, 1], textures: { baseColor: textureSlot(id, slot) } }),
    );
    return { meshes: [square], textures, materials: [material('grey'), ...looks], instances };
  };
  const whole = { scene: sceneWith({}), environment: WHITE_SKY, camera: cameraAt([0, 2, 7.9], [0, 2, 0]) };
  return [
    { ...whole, name: `${textures.length} textures of ${side}x${side}` },
    { ...whole, name: 'Close-up of two of them', camera: cameraAt([0, 1.5, 0.2], [0, 1.5, 0]) },
    { ...whole, name: 'Magnified crops of all', scene: sceneWith({ transform: [CROP, 0, 0.5, 0, CROP, 0.5] }) },
  ];
}

function writeRing(folder: string, id: string, triangles: number): Promise<CachedFile> {
  const { uvs, ...mesh } = makeScanMesh(triangles);
  return writeMesh(folder, id, { ...mesh, uv0: uvs });
}

export async function largeMesh(folder: string, triangles: number): Promise<Shot> {
  const mesh = await writeRing(folder, 'large ring', triangles);
  const instances = [{ id: 'ring', mesh: mesh.id, materials: ['grey'], transform: IDENTITY }];
  return {
    name: `A mesh of ${triangles.toLocaleString('en')} triangles`,
    scene: { meshes: [mesh], textures: [], materials: [material('grey')], instances },
    environment: WHITE_SKY,
    camera: cameraAt([0, 1.1, 1.3], [0, -0.2, 0.2]),
  };
}

/** The driver hands memory out in large pages, so many small blocks are where a ledger goes wrong. */
export async function smallMeshes(folder: string, count: number): Promise<Shot> {
  const { file } = await writeRing(folder, 'small ring', SMALL_MESH_TRIANGLES);
  const meshes = range(count).map((index) => ({ id: `ring ${index}`, file }));
  const columns = Math.ceil(Math.sqrt(count));
  const instances = meshes.map(({ id }, index) => {
    const transform = translation([3 * (index % columns), 0, 3 * Math.floor(index / columns)]);
    return { id, mesh: id, materials: ['grey'], transform };
  });
  const middle = 1.5 * columns;
  return {
    name: `${count.toLocaleString('en')} small meshes`,
    scene: { meshes, textures: [], materials: [material('grey')], instances },
    environment: WHITE_SKY,
    camera: cameraAt([middle, middle, 1.8 * middle], [middle, 0, 1.2 * middle]),
  };
}
