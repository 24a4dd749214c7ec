import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3d';
import { MeshoptEncoder } from 'meshoptimizer';
import { expect, test } from 'vitest';
import { importScene } from '..';
import { importJson } from '../testing/import-json';
import { readMesh, scratchFolder } from '../testing/tiny-files';
import { TinyGltf } from '../testing/tiny-gltf';

const close = (values, digits) => values.map((value) => expect.closeTo(value, digits));
await MeshoptEncoder.ready;

test.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('%s compression is decoded, each mesh from its own data', async (_, extension) => {
  const io = new NodeIO().registerExtensions([extension]).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.encoder': MeshoptEncoder,
  });
  const gltf = new TinyGltf();
  const sizes = Array.from({ length: 20 }, (_, index) => index + 1);
  const meshes = sizes.map((size) => {
    const POSITION = gltf.accessor('VEC3', [-1, -1, 0, 1, -1, 0, 1, size, 0, -1, 1, 0]);
    const COLOR_0 = gltf.accessor('VEC4', new Uint8Array(16).fill(size), { normalized: true });
    return { primitives: [gltf.square({}, { POSITION, ...(size % 2 && { COLOR_0 }) })] };
  });
  const nodes = sizes.map((_, mesh) => ({ mesh }));
  const document = await io.readBinary(new Uint8Array(gltf.glb({ meshes, nodes })));
  document.createExtension(extension).setRequired(true);
  const { write, cacheDirectory } = scratchFolder();
  const scene = await importScene(write('packed.glb', await io.writeBinary(document)), { cacheDirectory });
  expect(scene).toMatchObject({ counts: { triangles: 40 }, warnings: [] });
  // Draco rounds to 14 bits of a mesh's longest side.
  expect(scene.fileBounds).toEqual({ min: close([-1, -1, 0], 3), max: close([1, 20, 0], 2) });
  const read = scene.meshes.map(readMesh);
  expect(read.map(({ colors }) => 255 * (colors?.[0] ?? 0))).toEqual(
    close(
      sizes.map((size) => size * (size % 2)),
      3,
    ),
  );
  expect(read.map(({ positions }) => Math.max(...positions))).toEqual(close(sizes, 3));
});

/** A square whose colours are in a view of KHR_meshopt_compression, with a fallback buffer that does not exist. */
function importPackedColors(change = {}) {
  return importJson((g) => {
    const colors = Float32Array.from(new Array(4).fill([1, 0.5, 0, 1]).flat());
    const packed = MeshoptEncoder.encodeGltfBuffer(
      MeshoptEncoder.encodeFilterColor(colors, 4, 4, 8),
      4,
      4,
      'ATTRIBUTES',
      1,
    );
    const COLOR_0 = g.accessor('VEC4', packed, { count: 4, normalized: true });
    const layout = { count: 4, byteStride: 4, mode: 'ATTRIBUTES', filter: 'COLOR', ...change };
    g.bufferViews[0] = {
      buffer: 1,
      byteLength: 16,
      extensions: { KHR_meshopt_compression: { ...g.bufferViews[0], ...layout } },
    };
    const meshes = [{ primitives: [g.square({}, { COLOR_0 })] }];
    const buffers = [{ byteLength: g.binary.length }, { byteLength: 16 }];
    return { meshes, buffers, extensionsRequired: ['KHR_meshopt_compression'] };
  });
}

test('KHR_meshopt_compression is decoded, with its newer codec and its colour filter', async () => {
  const scene = await importPackedColors();
  expect(scene.warnings).toEqual([]);
  expect(readMesh(scene.meshes[0]).colors.slice(0, 4)).toEqual(close([1, 0.5, 0, 1], 1.5));
});

test.each([
  ['a stride that the filter cannot take', { byteStride: 12 }, /stride or count does not suit/],
  ['more elements than the data can hold', { count: 4e8 }, /bytes of its compressed data, which has only/],
  ['damaged data', { byteOffset: 1 }, /mesh data is damaged \(meshopt/],
])('a meshopt view with %s is refused', async (_, change, cause) => {
  await expect(importPackedColors(change)).rejects.toThrow(cause);
});
