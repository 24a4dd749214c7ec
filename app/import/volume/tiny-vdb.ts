// Writes a small .vdb file of version 224, with no compression but that of the active masks.
import { IDENTITY } from '../../document/affine';
import type { Affine, Vec3 } from '../../document/vector';

export interface TinyGrid {
  name: string;
  /** Active values. With a `side` of 8, 128 or 4096, it is a tile. */
  values?: { at: Vec3; value: number; side?: number }[];
  background?: number;
  transform?: Affine;
  /** Such as `class` and `creator`. */
  metadata?: Record<string, string>;
  /** The values are written as floats, whatever this says. */
  type?: string;
}

type Values = NonNullable<TinyGrid['values']>;

const ACTIVE_MASK_COMPRESSION = 2;
/** It starts a node's values: the inactive ones are the background. */
const ONLY_ACTIVE_VALUES = Buffer.of(0);
/** Under the root: the slots along a node's edge, and the voxels along a slot's. */
const LEVELS = [
  { slots: 32, side: 128 },
  { slots: 16, side: 8 },
  { slots: 8, side: 1 },
];
const ROOT_SIDE = 4096;

const bytesOf = ({ buffer }: ArrayBufferView): Buffer => Buffer.from(buffer);
const ints = (...values: number[]): Buffer => bytesOf(Int32Array.from(values));
const floats = (...values: number[]): Buffer => bytesOf(Float32Array.from(values));
const string = (text: string): Buffer => Buffer.concat([ints(Buffer.byteLength(text)), Buffer.from(text)]);

function grouped(values: Values, keyOf: (at: Vec3) => number): [number, Values][] {
  const groups = new Map<number, Values>();
  for (const item of values) {
    const key = keyOf(item.at);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups].sort(([a], [b]) => a - b);
}

function mask(bits: number, groups: [number, Values][]): Buffer {
  const bytes = Buffer.alloc(bits / 8);
  for (const [slot] of groups) bytes[slot >> 3] |= 1 << (slot & 7);
  return bytes;
}

/** Returns the node's topology, and adds its leaves' values to `leaves`. */
function node(values: Values, level: number, leaves: Buffer[]): Buffer[] {
  const { slots, side } = LEVELS[level];
  const groups = grouped(values, (at) =>
    at.reduce((slot, x) => slot * slots + (Math.floor(x / side) & (slots - 1)), 0),
  );
  const isOwn = ([, [first]]: [number, Values]): boolean => (first.side ?? 1) === side;
  const [own, children] = [groups.filter(isOwn), groups.filter((group) => !isOwn(group))];
  const stored = [mask(slots ** 3, own), ONLY_ACTIVE_VALUES, floats(...own.map(([, [{ value }]]) => value))];
  if (side > 1) {
    return [
      mask(slots ** 3, children),
      ...stored,
      ...children.flatMap(([, inside]) => node(inside, level + 1, leaves)),
    ];
  }
  leaves.push(...stored);
  return [stored[0]];
}

function tree({ values = [], background = 0 }: TinyGrid): Buffer[] {
  const originOf = (at: Vec3): number[] => at.map((x) => x & -ROOT_SIDE);
  const groups = grouped(values, (at) => originOf(at).reduce((key, x) => key * 2 ** 16 + x / ROOT_SIDE, 0));
  const tiles = groups.flatMap(([, [first]]) => (first.side === ROOT_SIDE ? [first] : []));
  const children = groups.filter(([, [first]]) => first.side !== ROOT_SIDE);
  const leaves: Buffer[] = [];
  const topology = children.flatMap(([, inside]) => [ints(...originOf(inside[0].at)), ...node(inside, 0, leaves)]);
  return [
    ...[ints(1), floats(background), ints(tiles.length, children.length)],
    ...tiles.flatMap(({ at, value }) => [ints(...at), floats(value), Buffer.of(1)]),
    ...topology,
    ...leaves,
  ];
}

function gridBody(grid: TinyGrid): Buffer {
  const { transform = IDENTITY, metadata = {} } = grid;
  const columns = [0, 1, 2, 3].flatMap((column) => [
    ...[0, 4, 8].map((row) => transform[row + column]),
    +(column === 3),
  ]);
  return Buffer.concat([
    ints(ACTIVE_MASK_COMPRESSION, Object.keys(metadata).length),
    ...Object.entries(metadata).flatMap(([name, value]) => [name, 'string', value].map(string)),
    ...[string('AffineMap'), bytesOf(Float64Array.from(columns))],
    ...tree(grid),
  ]);
}

export function tinyVdb(grids: TinyGrid[], version = 224): Buffer {
  const hasOffsets = Buffer.of(1);
  const uuid = Buffer.from('00000000-0000-0000-0000-000000000001');
  let file = Buffer.concat([Buffer.from(' BDV'), ints(0, version, 10, 0), hasOffsets, uuid, ints(0, grids.length)]);
  for (const grid of grids) {
    const entry = Buffer.concat([grid.name, `Tree_${grid.type ?? 'float'}_5_4_3`, ''].map(string));
    const [start, body] = [file.length + entry.length + 24, gridBody(grid)];
    file = Buffer.concat([file, entry, ints(start, 0, start, 0, start + body.length, 0), body]);
  }
  return file;
}
