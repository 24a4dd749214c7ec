// Imports an OBJ, PLY or STL file, and lists its triangles in the file's own coordinates.
import { expect, vi } from 'vitest';
import { importScene } from '..';
import type { Scene } from '../../document/scene';
import * as chunkSize from '../text/chunk-size';
import { strandsOf } from './import-strands';
import { readMesh, scratchFolder } from './tiny-files';

type Files = Record<string, Uint8Array | string>;

const TINY_CHUNKS = [1, 37];

/** Rounded, and empty for an attribute that the mesh lacks. */
function perCorner(values: number[] | null, size: number, indices: number[]): number[][] {
  const rounded = values?.map((value) => Math.round(value * 1000) / 1000 + 0);
  return rounded ? indices.map((vertex) => rounded.slice(vertex * size, (vertex + 1) * size)) : [];
}

function objectsOf({ instances, meshes, materials }: Scene) {
  return instances.flatMap((instance) => {
    const [file] = meshes.filter(({ id }) => id === instance.mesh);
    if (file.strands) return [];
    const mesh = readMesh(file);
    return {
      id: instance.id,
      vertices: mesh.positions.length / 3,
      materials: mesh.slots.map((slot) => materials.filter(({ id }) => id === instance.materials[slot])[0]),
      positions: perCorner(mesh.positions, 3, mesh.indices),
      normals: perCorner(mesh.normals, 3, mesh.indices),
      uvs: perCorner(mesh.uv0, 2, mesh.indices),
      colors: perCorner(mesh.colors, 4, mesh.indices).map((color) => color.slice(0, 3)),
    };
  });
}

/** The first file is the model. Its result, or its refusal, must be the same however finely it is cut. */
export async function importInChunks(files: Files) {
  const { write, folder } = scratchFolder();
  const [path] = Object.entries(files).map(([name, content]) => write(`model/${name}`, content));
  const attempt = (cacheName: string) =>
    importScene(path, { cacheDirectory: `${folder}/${cacheName}` }).then(
      (scene) => {
        const { warnings, report, fileBounds, models, counts } = scene;
        return {
          objects: objectsOf(scene),
          strands: strandsOf(scene),
          triangles: counts.triangles,
          warnings,
          report,
          fileBounds,
          model: models[0],
        };
      },
      (error: Error) => error,
    );

  const whole = await attempt('whole');
  for (const bytes of TINY_CHUNKS) {
    const spy = vi.spyOn(chunkSize, 'CHUNK_BYTES', 'get').mockReturnValue(bytes);
    const cut = await attempt(`cut-${bytes}`);
    spy.mockRestore();
    expect(cut).toEqual(whole);
  }
  if (whole instanceof Error) throw whole;
  return whole;
}

/** A clean text as editors and other systems save it. */
export const SAVED_FORMS: Record<string, (text: string) => Uint8Array | string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  tabs: (text) => text.replaceAll(' ', '\t'),
  'no-break spaces': (text) => text.replace(/^(\w+) /gm, '$1\u00A0'),
  'blanks around lines': (text) => text.replace(/^.+$/gm, '  $& \t'),
  'empty lines': (text) => `\n${text.replaceAll('\n', '\n\n')}`,
  'no last newline': (text) => text.trimEnd(),
  'upper-case keywords': (text) => text.replace(/^ *\w+/gm, (keyword) => keyword.toUpperCase()),
  'decimal commas': (text) => text.replace(/(\d)\.(\d)/g, '$1,$2'),
};
