// Writes a cloud straight into a volume file.
import { open, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { compose } from '../../../document/affine';
import type { MeshFile } from '../../../document/scene';
import type { Affine, Vec3 } from '../../../document/vector';
import { scale } from '../../../document/vector-math';
import { HEADER_BYTES } from '../../../import/cache-layout';
import {
  BRICK_BYTES,
  BRICK_SAMPLES,
  CELL_SIDE,
  packBrick,
  RECORD_BYTES,
  volumeHeader,
  writeRecord,
} from '../../../import/volume/volume-layout';
import { makeBillows, mix, tileIndex } from './billows';
import { cornerOffsets, EROSION, shapeCloud, type CloudShape } from './cloud-shape';

export interface CloudFile {
  mesh: MeshFile;
  /** From its voxels to metres about the origin. */
  transform: Affine;
  bytes: number;
}

/** Cells go out in cubes of this side, as an OpenVDB tree holds them, so that a page of bricks lies close together. */
const BLOCK_SIDE = 16;
/** Of the densest place. Light reaches well inside, so that rays read more than a skin. */
const DEPTH_PER_METRE = 30;
/** How much thinner it is between the puffs, at most. */
const MOTTLE = 0.8;

/** Densities from 0 to 1. They depend on the voxel alone, so neighbours agree on their face. False if all are zero. */
function sampleCell({ cells, depths, billows }: CloudShape, offsets: number[], cell: Vec3, samples: Float32Array) {
  const [i, j, k] = cell;
  const first = i + (cells[0] + 1) * (j + (cells[1] + 1) * k);
  if (offsets.every((offset) => depths[first + offset] <= 0)) return false;
  const [c0, c1, c2, c3, c4, c5, c6, c7] = offsets.map((offset) => depths[first + offset]);
  let sum = 0;
  for (let z = 0, at = 0; z <= CELL_SIDE; z++)
    for (let y = 0; y <= CELL_SIDE; y++) {
      const left = mix(mix(c0, c2, y / CELL_SIDE), mix(c4, c6, y / CELL_SIDE), z / CELL_SIDE);
      const right = mix(mix(c1, c3, y / CELL_SIDE), mix(c5, c7, y / CELL_SIDE), z / CELL_SIDE);
      for (let x = 0; x <= CELL_SIDE; x++, at++) {
        const billow = billows[tileIndex(CELL_SIDE * i + x, CELL_SIDE * j + y, CELL_SIDE * k + z)];
        const depth = mix(left, right, x / CELL_SIDE) - EROSION * billow;
        sum += samples[at] = (depth > 1 ? 1 : depth > 0 ? depth : 0) * (1 - MOTTLE * billow);
      }
    }
  return sum > 0;
}

function* placesIn(from: Vec3, to: Vec3, step: number): Generator<Vec3> {
  for (let k = from[2]; k < to[2]; k += step)
    for (let j = from[1]; j < to[1]; j += step) for (let i = from[0]; i < to[0]; i += step) yield [i, j, k];
}

/** Each block's bricks last only until the next is asked for. */
function* blocksOf(shape: CloudShape): Generator<{ bricks: Uint8Array; records: Buffer }> {
  const offsets = cornerOffsets(shape.cells);
  const depthPerVoxel = DEPTH_PER_METRE / (CELL_SIDE * shape.cellsPerMetre);
  const samples = new Float32Array(BRICK_SAMPLES);
  const bricks = new ArrayBuffer(BLOCK_SIDE ** 3 * BRICK_BYTES);
  for (const corner of placesIn([0, 0, 0], shape.cells, BLOCK_SIDE)) {
    const end = corner.map((start, axis) => Math.min(start + BLOCK_SIDE, shape.cells[axis])) as Vec3;
    const records = Buffer.alloc(BLOCK_SIDE ** 3 * RECORD_BYTES);
    let count = 0;
    for (const cell of placesIn(corner, end, 1)) {
      if (!sampleCell(shape, offsets, cell, samples)) continue;
      const brick = new Uint16Array(bricks, count * BRICK_BYTES, BRICK_SAMPLES);
      writeRecord(records.subarray(count++ * RECORD_BYTES), cell, packBrick(samples, brick), depthPerVoxel);
    }
    yield {
      bricks: new Uint8Array(bricks, 0, count * BRICK_BYTES),
      records: records.subarray(0, count * RECORD_BYTES),
    };
  }
}

/** Returns their count. */
async function writeCells(output: FileHandle, shape: CloudShape, signal?: AbortSignal): Promise<number> {
  await output.writeFile(new Uint8Array(HEADER_BYTES));
  const recordPieces: Buffer[] = [];
  for (const { bricks, records } of blocksOf(shape)) {
    await output.writeFile(bricks, { signal });
    recordPieces.push(records);
  }
  const records = Buffer.concat(recordPieces);
  const count = records.length / RECORD_BYTES;
  await output.writeFile(records);
  await output.write(volumeHeader(count, count, false), 0, HEADER_BYTES, 0);
  return count;
}

/** The file has about `wantedBytes`: a large one has a few in a hundred more. */
export async function writeCloud(folder: string, wantedBytes: number, signal?: AbortSignal): Promise<CloudFile> {
  const shape = shapeCloud(makeBillows(), Math.ceil(wantedBytes / (BRICK_BYTES + RECORD_BYTES)));
  const [id, file] = ['cloud', join(folder, 'cloud')];
  const output = await open(file, 'w');
  const count = await writeCells(output, shape, signal).finally(() => output.close());
  const voxelMetres = 1 / (CELL_SIDE * shape.cellsPerMetre);
  const corner = scale(shape.cells, -0.5 / shape.cellsPerMetre);
  return {
    mesh: { id, file, volume: { voxels: count * CELL_SIDE ** 3, hasHeat: false } },
    transform: compose(corner, [0, 0, 0, 1], [voxelMetres, voxelMetres, voxelMetres]),
    bytes: HEADER_BYTES + count * (BRICK_BYTES + RECORD_BYTES),
  };
}
