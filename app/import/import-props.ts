import type { Props } from '../document/edits/references';
import type { MeshFile } from '../document/scene';
import { meshFile } from './cache-layout';
import { importEnvironment } from './import-environment';
import type { ImportOptions } from './import-options';
import { contentId, SceneCache } from './scene-cache';
import { storePuff, storeTuft } from './swatch-shapes';

type Shape = (u: number, v: number) => { position: number[]; normal: number[] };

const ball: Shape = (u, v) => {
  const [turn, tilt] = [2 * Math.PI * (u - 0.5), Math.PI * v];
  const position = [Math.sin(tilt) * Math.sin(turn), Math.cos(tilt), Math.sin(tilt) * Math.cos(turn)];
  return { position, normal: position };
};

const square: Shape = (u, v) => ({ position: [2 * u - 1, 1 - 2 * v, 0], normal: [0, 0, 1] });

async function storeGrid(cache: SceneCache, shape: Shape, columns: number, rows: number): Promise<MeshFile> {
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const { position, normal } = shape(column / columns, row / rows);
      const [here, below] = [uvs.length / 2, uvs.length / 2 + columns + 1];
      positions.push(...position);
      normals.push(...normal);
      uvs.push(column / columns, row / rows);
      if (row < rows && column < columns) indices.push(here, below, here + 1, here + 1, below, below + 1);
    }
  }
  const pieces = meshFile({
    ...{ positions: Float32Array.from(positions), indices: Uint32Array.from(indices) },
    ...{ materialSlots: new Uint16Array(indices.length / 3), slotCount: 1 },
    attributes: { normals: Float32Array.from(normals), uv0: Float32Array.from(uvs) },
  });
  const depth = shape === ball ? 1 : 0;
  const file = await cache.store('mesh', contentId(pieces), () => pieces);
  return { ...file, bounds: { min: [-1, -1, -depth], max: [1, 1, depth] }, hasUvs: true };
}

/** `studioPath` is the bundled studio's file. */
export async function importProps(studioPath: string, options: ImportOptions = {}): Promise<Props> {
  const studio = await importEnvironment(studioPath, options);
  const cache = new SceneCache(options);
  const swatchShapes = { tuft: await storeTuft(cache), puff: await storePuff(cache) };
  return {
    studio,
    ...swatchShapes,
    ball: await storeGrid(cache, ball, 48, 24),
    square: await storeGrid(cache, square, 1, 1),
  };
}
