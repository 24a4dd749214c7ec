// An effect scene as the tracer takes it.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { IDENTITY, multiply, translation } from '../../../document/affine';
import type { MeshFile } from '../../../document/scene';
import type { Affine } from '../../../document/vector';
import type { SceneContent } from '../../../engine/scene-sync';
import { strandFile } from '../../../import/cache-layout';
import { smoothNormals } from '../../../import/mesh/smooth-normals';
import { loadScene } from '../../load-scene';
import { writeMesh } from '../scene-parts';
import type { EffectScene, MeshShape, StrandsShape, Thing } from './effect-scene';

const middleOf = <Key>(keys: Key[]): Key => keys[keys.length >> 1];

async function storeMesh(folder: string, id: string, { poses, triangles }: MeshShape): Promise<MeshFile> {
  const indices = Uint32Array.from(triangles.flat());
  const smoothing = new Uint32Array(triangles.length).fill(1);
  const files = await Promise.all(
    poses.map(async (vertices, key) => {
      const positions = Float32Array.from(vertices.flat());
      const { values: normals } = smoothNormals({ positions, corners: indices, smoothing, materials: [] });
      return (await writeMesh(folder, `${id}-${key}`, { positions, normals, indices })).file;
    }),
  );
  return { id, file: middleOf(files), ...(files.length > 1 && { poses: files }) };
}

async function storeStrands(folder: string, id: string, { strands }: StrandsShape): Promise<MeshFile> {
  const points = strands.flatMap((strand) =>
    strand.flatMap(([x, y, z, radius], at) => [x, y, z, at === strand.length - 1 ? -radius : radius]),
  );
  const file = join(folder, id);
  await writeFile(file, strandFile({ points: Float32Array.from(points) }));
  return { id, file, strands: { count: strands.length, segments: points.length / 4 - strands.length } };
}

async function store(folder: string, { shape, material, motion }: Thing): Promise<[MeshFile, Affine]> {
  const transform = motion ? middleOf(motion) : IDENTITY;
  if (shape.kind === 'mesh') return [await storeMesh(folder, material.id, shape), transform];
  if (shape.kind === 'strands') return [await storeStrands(folder, material.id, shape), transform];
  const { meshes, instances, origin } = await loadScene(shape.file, { up: 'y', unit: 'm' });
  return [meshes[0], multiply(translation(origin), instances[0].transform)];
}

/** Each thing goes by the id of its material. */
export async function contentOf({ things, suns }: EffectScene, folder: string): Promise<SceneContent> {
  const stored = await Promise.all(things.map((thing) => store(folder, thing)));
  const instances = things.map(({ material: { id }, motion }, at) => {
    const [mesh, transform] = stored[at];
    return { id, mesh: mesh.id, materials: [id], transform, ...(motion && { motion }) };
  });
  const materials = things.map(({ material }) => material);
  return { meshes: stored.map(([mesh]) => mesh), textures: [], materials, instances, lights: suns };
}
