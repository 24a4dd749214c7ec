// Builds the small files that tests import, and reads back what the importer wrote.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PNG } from 'pngjs';
import { onTestFinished } from 'vitest';
import type { CachedFile } from '../../document/scene';

/** A folder that lasts for one test, with a scene cache of its own. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return {
    folder,
    cacheDirectory: join(folder, 'cache'),
    write: (name: string, content: Uint8Array | string): string => {
      const path = join(folder, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
      return path;
    },
  };
}

export function png(width: number, height: number, rgba: number[]): Buffer {
  const image = new PNG({ width, height });
  image.data.set(rgba);
  return PNG.sync.write(image);
}

export const dataUri = (bytes: Uint8Array): string =>
  `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

function payload({ file }: CachedFile) {
  const { buffer } = new Uint8Array(readFileSync(file));
  return { buffer, header: new Uint32Array(buffer, 0, 16) };
}

/** Follows docs/scene-cache.md, and shares no code with the writer. */
export function readMesh(mesh: CachedFile) {
  const { buffer, header } = payload(mesh);
  const [, , vertices, triangles, slotCount, flags] = header;
  let offset = 64;
  const section = (type: typeof Float32Array | typeof Uint32Array | typeof Uint16Array, count: number): number[] => {
    const values = new type(buffer, offset, count);
    offset += Math.ceil(values.byteLength / 16) * 16;
    return Array.from(values);
  };
  const optional = (flag: number, size: number) => (flags & flag ? section(Float32Array, vertices * size) : null);
  return {
    slotCount,
    positions: section(Float32Array, vertices * 3),
    indices: section(Uint32Array, triangles * 3),
    slots: section(Uint16Array, triangles),
    normals: optional(1, 3),
    tangents: optional(2, 4),
    uv0: optional(4, 2),
    uv1: optional(8, 2),
    colors: optional(16, 4),
    uv2: optional(32, 2),
    uv3: optional(64, 2),
    bytesLeft: buffer.byteLength - offset,
  };
}

/** `texels` holds every level, one after another. */
export function readTexture(texture: CachedFile) {
  const { buffer, header } = payload(texture);
  const [, , width, height, format, levels] = header;
  return { width, height, levels, texels: Array.from(new (format ? Float32Array : Uint8Array)(buffer, 64)) };
}
