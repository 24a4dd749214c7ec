import { expect, test } from 'vitest';
import { meshFile, textureFile } from './cache-layout';
import { readEnvironmentMap, readMesh } from './cache-reader';
import { scratchFolder } from './testing/tiny-files';

const bytesOf = (pieces) =>
  Buffer.concat(pieces.map(({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength)));
const stored = (bytes) => ({ id: 'a', file: scratchFolder().write('a', bytes) });

const MESH = bytesOf(
  meshFile({
    ...{ positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0), indices: Uint32Array.of(0, 1, 2) },
    ...{ materialSlots: Uint16Array.of(1), slotCount: 2, attributes: { uv1: Float32Array.of(1, 2, 3, 4, 5, 6) } },
  }),
);

test('a mesh that is read and written again has the same bytes', () => {
  expect(bytesOf(meshFile(readMesh(stored(MESH))))).toEqual(MESH);
});

test('an environment map comes back as floats', () => {
  const map = { width: 2, height: 1, texels: Float32Array.of(0.5, 2, 1e6, 1, 0, 0, 3, 1) };
  expect(readEnvironmentMap(stored(bytesOf(textureFile([map]))))).toEqual(map);
});

test('a file that is cut short, of another kind or missing is refused', () => {
  expect(() => readMesh(stored(MESH.subarray(0, 80)))).toThrow(/is damaged/);
  expect(() => readEnvironmentMap(stored(MESH))).toThrow(/is damaged/);
  expect(() => readMesh({ file: `${stored(MESH).file}.gone` })).toThrow(/Cannot read .*no such file/);
});
