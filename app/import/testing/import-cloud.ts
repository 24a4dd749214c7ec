// Imports a point cloud, and reads its cache file back by docs/scene-cache.md, with none of the writer's code.
import { readFileSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { importScene, type SceneImportOptions } from '..';
import type { Scene } from '../../document/scene';
import * as chunkSize from '../text/chunk-size';
import { scratchFolder } from './tiny-files';

const rounded = (value: number, steps: number): number => Math.round(value * steps) / steps + 0;

function unpackNormal(word: number): number[] {
  if (word === 0) return [0, 0, 0];
  const [u, v] = [word % 1024, word >> 10].map((code) => (code - 512) / 511);
  const z = 1 - Math.abs(u) - Math.abs(v);
  const [x, y] = z < 0 ? [(1 - Math.abs(v)) * Math.sign(u), (1 - Math.abs(u)) * Math.sign(v)] : [u, v];
  return [x, y, z].map((value) => rounded(value / Math.hypot(x, y, z), 10));
}

/** Positions are in the file's coordinates, to a thousandth, if the cloud is neither turned nor scaled there. */
export function readCloud(scene: Scene, index = 0) {
  const { id, file } = scene.meshes[index];
  const bytes = readFileSync(file);
  const [version, count, flags] = [4, 8, 12].map((at) => bytes.readUInt32LE(at));
  const normalAt = flags & 3 ? 16 : 12;
  const intensityAt = normalAt + (flags & 4 ? 4 : 0);
  const size = intensityAt + (flags & 8 ? 4 : 0);
  expect([bytes.toString('latin1', 0, 4), version, bytes.length]).toEqual(['TSPC', 1, 64 + count * size]);
  const each = <T>(read: (at: number) => T): T[] => Array.from({ length: count }, (_, i) => read(64 + i * size));

  const [{ transform }] = scene.instances.filter(({ mesh }) => mesh === id);
  const [x, y, z] = scene.origin.map((value, axis) => (value + transform[4 * axis + 3]) / scene.metresPerUnit);
  const origin = scene.upAxis === 'z' ? [x, -z, y] : [x, y, z];
  return {
    positions: each((at) => origin.map((start, axis) => rounded(start + bytes.readFloatLE(at + 4 * axis), 1000))),
    colors: flags & 1 ? each((at) => [...bytes.subarray(at + 12, at + 15)]) : undefined,
    classes: flags & 2 ? each((at) => bytes[at + 15]) : undefined,
    normals: flags & 4 ? each((at) => unpackNormal(bytes.readUInt32LE(at + normalAt))) : undefined,
    intensities: flags & 8 ? each((at) => bytes.readFloatLE(at + intensityAt)) : undefined,
  };
}

/** The cloud, its id and its report must be the same if the file is read in pieces of `pieceBytes`. */
export async function importCloud(
  name: string,
  content: Uint8Array | string,
  { pieceBytes = 37, ...options }: SceneImportOptions & { pieceBytes?: number } = {},
) {
  const { write, folder } = scratchFolder();
  const path = write(name, content);
  const scene = await importScene(path, { ...options, cacheDirectory: `${folder}/whole` });
  const spy = vi.spyOn(chunkSize, 'CHUNK_BYTES', 'get').mockReturnValue(pieceBytes);
  const cut = await importScene(path, { ...options, cacheDirectory: `${folder}/cut` }).finally(() => spy.mockRestore());
  expect([cut.instances, cut.bounds, cut.report]).toEqual([scene.instances, scene.bounds, scene.report]);
  return {
    scene,
    cloud: readCloud(scene),
    warnings: scene.warnings,
    notes: scene.report.map(({ text }) => text).join('\n'),
  };
}
