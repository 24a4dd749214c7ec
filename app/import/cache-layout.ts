// The bytes of mesh, cloud, strand and texture files, as docs/scene-cache.md gives them.
import type { CloudInfo } from '../document/points';

/** A mesh as the tracer reads it. */
export interface MeshData {
  positions: Float32Array;
  indices: Uint32Array;
  materialSlots: Uint16Array;
  slotCount: number;
  attributes: VertexAttributes;
}

/** The optional sections in their order, which is also the order of their flag bits, with the floats in each. */
export const ATTRIBUTE_SIZES = { normals: 3, tangents: 4, uv0: 2, uv1: 2, colors: 4, uv2: 2, uv3: 2 } as const;
export type AttributeName = keyof typeof ATTRIBUTE_SIZES;
export type VertexAttributes = Partial<Record<AttributeName, Float32Array>>;
export const ATTRIBUTE_NAMES = Object.keys(ATTRIBUTE_SIZES) as AttributeName[];
/** The section of each UV set. */
export const UV_NAMES = ['uv0', 'uv1', 'uv2', 'uv3'] as const;

/** RGBA, row by row from the top. */
export interface Image<Texels = Uint8Array> {
  width: number;
  height: number;
  texels: Texels;
}

export const LAYOUT_VERSION = 1;
export const HEADER_BYTES = 64;
const SECTION_ALIGNMENT = 16;

/** From the start of a section to the start of the next. */
export const paddedBytes = ({ byteLength }: NodeJS.ArrayBufferView): number =>
  Math.ceil(byteLength / SECTION_ALIGNMENT) * SECTION_ALIGNMENT;

export function header(magic: string, words: number[]): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES);
  bytes.write(magic, 'latin1');
  [LAYOUT_VERSION, ...words].forEach((word, index) => bytes.writeUInt32LE(word, 4 + 4 * index));
  return bytes;
}

function optionalSections(attributes: VertexAttributes): { flags: number; sections: Float32Array[] } {
  const optional = ATTRIBUTE_NAMES.map((name) => attributes[name]);
  const flags = optional.reduce((bits, section, bit) => (section ? bits | (1 << bit) : bits), 0);
  return { flags, sections: optional.filter((section) => !!section) };
}

function padded(section: NodeJS.ArrayBufferView): NodeJS.ArrayBufferView[] {
  return [section, new Uint8Array(paddedBytes(section) - section.byteLength)];
}

export function meshFile(mesh: MeshData): NodeJS.ArrayBufferView[] {
  const { flags, sections } = optionalSections(mesh.attributes);
  return [
    header('TSMH', [mesh.positions.length / 3, mesh.indices.length / 3, mesh.slotCount, flags]),
    ...[mesh.positions, mesh.indices, mesh.materialSlots, ...sections].flatMap(padded),
  ];
}

/** Strands as the tracer reads them. */
export interface StrandData extends Pick<VertexAttributes, 'uv0' | 'colors'> {
  /** A position and a radius for each vertex. The radius has its sign bit set where a strand ends. */
  points: Float32Array;
}

export function strandFile({ points, uv0, colors }: StrandData): NodeJS.ArrayBufferView[] {
  const { flags, sections } = optionalSections({ uv0, colors });
  return [header('TSST', [points.length / 4, flags]), ...[points, ...sections].flatMap(padded)];
}

/** What each record of a cloud holds beside its position. */
export type CloudFields = Omit<CloudInfo, 'points' | 'neighbours'>;

export function cloudHeader({ points, hasColors, hasClasses, hasNormals, hasIntensities }: CloudInfo): Buffer {
  const flags = [hasColors, hasClasses, hasNormals, hasIntensities].reduce((bits, has, bit) => bits | (+has << bit), 0);
  return header('TSPC', [points, flags]);
}

/** Where each field is among the 32-bit words of a point's record, if the cloud has it. */
export const PAINT_WORD = 3;
export const normalWord = (fields: CloudFields): number => PAINT_WORD + Number(fields.hasColors || fields.hasClasses);
export const intensityWord = (fields: CloudFields): number => normalWord(fields) + Number(fields.hasNormals);
export const recordWords = (fields: CloudFields): number => intensityWord(fields) + Number(fields.hasIntensities);

/** Octahedral, with ten bits an axis. Zero for a vector that has no direction. */
export function packNormal(x: number, y: number, z: number): number {
  const sum = Math.abs(x) + Math.abs(y) + Math.abs(z);
  if (!(sum > 0 && sum < Infinity)) return 0;
  const u = z < 0 ? (1 - Math.abs(y) / sum) * (x < 0 ? -1 : 1) : x / sum;
  const v = z < 0 ? (1 - Math.abs(x) / sum) * (y < 0 ? -1 : 1) : y / sum;
  return Math.floor(512.5 + 511 * u) + 1024 * Math.floor(512.5 + 511 * v);
}

/** `levels` starts with the finest. */
export function textureFile(levels: Image[] | Image<Float32Array>[]): NodeJS.ArrayBufferView[] {
  const { width, height, texels } = levels[0];
  const format = texels instanceof Float32Array ? 1 : 0;
  return [header('TSTX', [width, height, format, levels.length]), ...levels.map((level) => level.texels)];
}
