// Reads the mesh, cloud, strand and texture files of docs/scene-cache.md.
import { closeSync, openSync, readSync } from 'node:fs';
import type { CloudInfo } from '../document/points';
import type { CachedFile } from '../document/scene';
import {
  ATTRIBUTE_NAMES,
  ATTRIBUTE_SIZES,
  HEADER_BYTES,
  LAYOUT_VERSION,
  paddedBytes,
  recordWords,
  type Image,
  type MeshData,
  type StrandData,
  type VertexAttributes,
} from './cache-layout';
import { reasonOf } from './import-error';

const BYTE_TEXELS = 0;
/** One read takes less than 2 GB, and a cloud can be larger. */
const WORDS_A_READ = 2 ** 24;

/** Fills an array with the file's next section. */
type SectionReader = <T extends NodeJS.ArrayBufferView>(array: T) => T;

/** `read` is given the header's words after the version. */
function readCached<T>({ file }: CachedFile, magic: string, read: (words: number[], next: SectionReader) => T): T {
  const damaged = (): Error => new Error(`The scene cache's file ${file} is damaged. Open the model again.`);
  let descriptor: number | undefined;
  try {
    const opened = (descriptor = openSync(file, 'r'));
    let position = 0;
    const next: SectionReader = (array) => {
      if (readSync(opened, array, 0, array.byteLength, position) < array.byteLength) throw damaged();
      position += paddedBytes(array);
      return array;
    };
    const [found, version, ...words] = next(new Uint32Array(HEADER_BYTES / 4));
    if (found !== Buffer.from(magic).readUInt32LE() || version !== LAYOUT_VERSION) throw damaged();
    return read(words, next);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).errno === undefined) throw cause;
    throw new Error(`Cannot read ${file}: ${reasonOf(cause)}`, { cause });
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

const attributesOf = (flags: number) => ATTRIBUTE_NAMES.filter((_, bit) => flags & (1 << bit));

function readAttributes(flags: number, vertices: number, next: SectionReader): VertexAttributes {
  return Object.fromEntries(
    attributesOf(flags).map((name) => [name, next(new Float32Array(vertices * ATTRIBUTE_SIZES[name]))]),
  );
}

export function readMeshCounts(file: CachedFile) {
  return readCached(file, 'TSMH', ([vertices, triangles, , flags]) => ({
    vertices,
    triangles,
    attributes: attributesOf(flags),
  }));
}

export function readMesh(file: CachedFile): MeshData {
  return readCached(file, 'TSMH', ([vertices, triangles, slotCount, flags], next) => ({
    slotCount,
    positions: next(new Float32Array(vertices * 3)),
    indices: next(new Uint32Array(triangles * 3)),
    materialSlots: next(new Uint16Array(triangles)),
    attributes: readAttributes(flags, vertices, next),
  }));
}

export function readStrands(file: CachedFile): StrandData {
  return readCached(file, 'TSST', ([vertices, flags], next) => ({
    points: next(new Float32Array(vertices * 4)),
    ...readAttributes(flags, vertices, next),
  }));
}

/** Its points' records, as 32-bit words. */
export function readCloudRecords(file: CachedFile, cloud: CloudInfo): Uint32Array {
  return readCached(file, 'TSPC', (_, next) => {
    const records = new Uint32Array(cloud.points * recordWords(cloud));
    for (let at = 0; at < records.length; at += WORDS_A_READ) next(records.subarray(at, at + WORDS_A_READ));
    return records;
  });
}

export function readTextureSize(file: CachedFile): Omit<Image, 'texels'> {
  return readCached(file, 'TSTX', ([width, height]) => ({ width, height }));
}

/** The finest level of a texture of bytes. */
export function readTexture(file: CachedFile): Image {
  return readCached(file, 'TSTX', ([width, height, format], next) => {
    if (format !== BYTE_TEXELS) throw new Error('An environment map cannot be exported as the texture of a material.');
    return { width, height, texels: next(new Uint8Array(width * height * 4)) };
  });
}

export function readEnvironmentMap(file: CachedFile): Image<Float32Array> {
  return readCached(file, 'TSTX', ([width, height], next) => ({
    width,
    height,
    texels: next(new Float32Array(width * height * 4)),
  }));
}
