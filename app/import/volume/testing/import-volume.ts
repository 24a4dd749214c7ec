// Imports a volume, and reads its cache file back by docs/scene-cache.md, with none of the writer's code.
import { readFileSync } from 'node:fs';
import { inflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { importScene, type SceneImportOptions } from '../..';
import { invert, transformPoint } from '../../../document/affine';
import type { Scene } from '../../../document/scene';
import type { Vec3 } from '../../../document/vector';
import { subtract } from '../../../document/vector-math';
import { scratchFolder } from '../../testing/tiny-files';

const [FIELD_BYTES, FULL] = [1472, 65_535];

export const fixture = (name: string): Buffer => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** The two parts of a .nvdb fixture with zip: what lists its one grid, and that grid unpacked. */
export function unpackedFixture(name: string): { head: Buffer; grid: Buffer } {
  const packed = fixture(name);
  const head = packed.subarray(0, 192 + 'density\0'.length);
  return { head, grid: inflateSync(packed.subarray(head.length + 8)) };
}

/** The scene must be in metres with Y up, so that its axes are the file's. */
function readCells(scene: Scene) {
  const bytes = readFileSync(scene.meshes[0].file);
  const [version, cellCount, bricks, hasHeat] = [4, 8, 12, 16].map((at) => bytes.readUInt32LE(at));
  const brickBytes = FIELD_BYTES * (1 + hasHeat);
  const recordsAt = 64 + bricks * brickBytes;
  expect([bytes.toString('latin1', 0, 4), version, bytes.length]).toEqual(['TSVL', 1, recordsAt + 16 * cellCount]);
  const cells = new Map<string, number[][]>();
  for (let cell = 0, at = recordsAt; cell < cellCount; cell++, at += 16) {
    const codes = [0, 1].map((field) =>
      Array.from({ length: 729 }, (_, sample) =>
        cell < bricks && field <= hasHeat
          ? bytes.readUInt16LE(64 + cell * brickBytes + field * FIELD_BYTES + 2 * sample)
          : FULL,
      ),
    );
    expect(bytes.readUInt16LE(at + 6)).toBe(Math.min(...codes[0]));
    cells.set(
      [0, 2, 4].map((offset) => bytes.readInt16LE(at + offset)).join(),
      codes.map((field, index) => field.map((code) => (code / FULL) * bytes.readFloatLE(at + 8 + 4 * index))),
    );
  }
  expect(cells.size).toBe(cellCount);

  /** Trilinear, at a point in the file's coordinates. */
  const sampler = (field: number) => (point: Vec3) => {
    const toVoxels = invert(scene.instances[0].transform);
    const voxel = transformPoint(toVoxels, subtract(point, scene.origin));
    const samples = cells.get(voxel.map((x) => Math.floor(x / 8)).join())?.[field];
    const inCell = voxel.map((x) => x - 8 * Math.floor(x / 8));
    let sum = 0;
    for (let corner = 0; samples && corner < 8; corner++) {
      const [x, y, z] = inCell.map((value, axis) => Math.min(Math.floor(value), 7) + ((corner >> axis) & 1));
      const weight = [x, y, z].reduce((product, at, axis) => product * (1 - Math.abs(at - inCell[axis])), 1);
      sum += weight * samples[x + 9 * y + 81 * z];
    }
    return sum;
  };
  return { cells: cellCount, bricks, depthAt: sampler(0), heatAt: sampler(1) };
}

export async function importGrids(content: Uint8Array, name = 'a.vdb', options: SceneImportOptions = {}) {
  const { write, cacheDirectory } = scratchFolder();
  const scene = await importScene(write(name, content), { cacheDirectory, ...options });
  return { scene, notes: scene.report.map(({ text }) => text).join('\n') };
}

export async function importVolume(content: Uint8Array, name?: string) {
  const { scene, notes } = await importGrids(content, name, { upAxis: 'y' });
  return { scene, notes, material: scene.materials[0], ...readCells(scene) };
}
