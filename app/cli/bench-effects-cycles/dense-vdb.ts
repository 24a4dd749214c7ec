// Writes grids that fit one node of OpenVDB's tree as a .vdb file of version 224, with only their active values stored.
import type { Vec3 } from '../../document/vector';

export interface DenseGrid {
  name: string;
  /** Of a position. Only what is above 0 is stored. */
  valueAt: (position: Vec3) => number;
}

/** Where the samples lie. */
export interface Lattice {
  corner: Vec3;
  voxelSize: number;
  /** Up to 128 on each axis. */
  voxels: Vec3;
}

const VERSIONS = { file: 224, library: [10, 0] };
const ACTIVE_MASK_COMPRESSION = 2;
/** It starts a node's values: the inactive ones are the background. */
const ONLY_ACTIVE_VALUES = Buffer.of(0);
const SIDES = { upper: 32, lower: 16, leaf: 8 };
const OFFSETS_BYTES = 24;

const bytesOf = ({ buffer }: ArrayBufferView): Buffer => Buffer.from(buffer);
const ints = (...values: number[]): Buffer => bytesOf(Int32Array.from(values));
const text = (value: string): Buffer => Buffer.concat([ints(Buffer.byteLength(value)), Buffer.from(value)]);

/** The places in a node, in their stored order. */
const slotsOf = (side: number): Vec3[] =>
  Array.from({ length: side ** 3 }, (_, at) => [Math.floor(at / side ** 2), Math.floor(at / side) % side, at % side]);

function mask(bits: boolean[]): Buffer {
  const bytes = Buffer.alloc(bits.length / 8);
  bits.forEach((bit, at) => (bytes[at >> 3] |= Number(bit) << (at & 7)));
  return bytes;
}

/** One with no values of its own. */
const branch = (children: boolean[]): Buffer[] => [
  mask(children),
  Buffer.alloc(children.length / 8),
  ONLY_ACTIVE_VALUES,
];

/** The values of each leaf, and none for one that lies outside. */
function sampleLeaves({ valueAt }: DenseGrid, { corner, voxelSize, voxels }: Lattice): number[][] {
  const slots = slotsOf(SIDES.leaf);
  const isInside = (voxel: number[]): boolean => voxel.every((index, axis) => index < voxels[axis]);
  return slotsOf(SIDES.lower).map((leaf) => {
    const first = leaf.map((index) => SIDES.leaf * index);
    return (isInside(first) ? slots : []).map((slot) => {
      const voxel = slot.map((index, axis) => first[axis] + index);
      return isInside(voxel) ? valueAt(voxel.map((index, axis) => corner[axis] + index * voxelSize) as Vec3) : 0;
    });
  });
}

function gridParts(grid: DenseGrid, lattice: Lattice): { topology: Buffer; values: Buffer } {
  const { corner, voxelSize: size } = lattice;
  const isActive = (value: number): boolean => value > 0;
  const all = sampleLeaves(grid, lattice);
  const leaves = all.filter((leaf) => leaf.some(isActive));
  const matrix = Float64Array.of(size, 0, 0, 0, 0, size, 0, 0, 0, 0, size, 0, ...corner, 1);
  const root = { buffers: 1, background: 0, tiles: 0, children: 1, childOrigin: [0, 0, 0] };
  const topology = [
    ...[ints(ACTIVE_MASK_COMPRESSION, 1), ...['name', 'string', grid.name].map(text)],
    ...[text('AffineMap'), bytesOf(matrix), ints(...Object.values(root).flat())],
    ...branch(slotsOf(SIDES.upper).map((_, at) => at === 0)),
    ...branch(all.map((leaf) => leaf.some(isActive))),
    ...leaves.map((leaf) => mask(leaf.map(isActive))),
  ];
  const values = leaves.flatMap((leaf) => [
    mask(leaf.map(isActive)),
    ONLY_ACTIVE_VALUES,
    bytesOf(Float32Array.from(leaf.filter(isActive))),
  ]);
  return { topology: Buffer.concat(topology), values: Buffer.concat(values) };
}

export function denseVdb(grids: DenseGrid[], lattice: Lattice): Buffer {
  if (Math.max(...lattice.voxels) > SIDES.lower * SIDES.leaf) throw new Error('the grid does not fit one node');
  const [hasOffsets, uuid] = [Buffer.of(1), Buffer.from('00000000-0000-0000-0000-000000000001')];
  const head = [Buffer.from(' BDV'), ints(0, VERSIONS.file, ...VERSIONS.library), hasOffsets, uuid];
  let file = Buffer.concat([...head, ints(0, grids.length)]);
  for (const grid of grids) {
    const entry = Buffer.concat([grid.name, 'Tree_float_5_4_3', ''].map(text));
    const { topology, values } = gridParts(grid, lattice);
    const start = file.length + entry.length + OFFSETS_BYTES;
    const offsets = [start, start + topology.length, start + topology.length + values.length];
    file = Buffer.concat([file, entry, bytesOf(BigInt64Array.from(offsets, BigInt)), topology, values]);
  }
  return file;
}
