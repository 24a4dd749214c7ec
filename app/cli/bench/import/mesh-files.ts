// Writes the benchmark's mesh a piece at a time, with the attributes that a scan has in each format.
import { writeFile } from 'node:fs/promises';
import { BINARY_CHUNK, CHUNK_HEADER_BYTES, GLB_MAGIC, HEADER_BYTES, JSON_CHUNK } from '../../../import/gltf/glb-layout';
import type { ScanMesh } from '../scan-mesh';

export const MESH_FORMATS = ['glb', 'obj', 'ply'] as const;
export type MeshFormat = (typeof MESH_FORMATS)[number];

type Pieces = Generator<string | NodeJS.ArrayBufferView>;

const ITEMS_PER_PIECE = 16_384;

const GL = { float: 5126, unsignedInt: 5125 };

function* runsOf(count: number): Generator<number[]> {
  for (let first = 0; first < count; first += ITEMS_PER_PIECE) {
    yield Array.from({ length: Math.min(ITEMS_PER_PIECE, count - first) }, (_, offset) => first + offset);
  }
}

function boundsOf(positions: Float32Array): { min: number[]; max: number[] } {
  const [min, max] = [Array.from(positions.subarray(0, 3)), Array.from(positions.subarray(0, 3))];
  positions.forEach((value, at) => {
    min[at % 3] = Math.min(min[at % 3], value);
    max[at % 3] = Math.max(max[at % 3], value);
  });
  return { min, max };
}

function* glbPieces({ positions, normals, uvs, indices }: ScanMesh): Pieces {
  const arrays = [positions, normals, uvs, indices];
  const bytesBefore = (end: number): number => arrays.slice(0, end).reduce((sum, array) => sum + array.byteLength, 0);
  const binaryBytes = bytesBefore(arrays.length);
  const count = positions.length / 3;
  const text = JSON.stringify({
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'scan', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, indices: 3 }] }],
    accessors: [
      { bufferView: 0, componentType: GL.float, type: 'VEC3', count, ...boundsOf(positions) },
      { bufferView: 1, componentType: GL.float, type: 'VEC3', count },
      { bufferView: 2, componentType: GL.float, type: 'VEC2', count },
      { bufferView: 3, componentType: GL.unsignedInt, type: 'SCALAR', count: indices.length },
    ],
    bufferViews: arrays.map(({ byteLength }, at) => ({ buffer: 0, byteOffset: bytesBefore(at), byteLength })),
    buffers: [{ byteLength: binaryBytes }],
  });
  const json = text.padEnd(4 * Math.ceil(text.length / 4));
  const headerBytes = HEADER_BYTES + 2 * CHUNK_HEADER_BYTES;
  yield Uint32Array.of(GLB_MAGIC, 2, headerBytes + json.length + binaryBytes, json.length, JSON_CHUNK);
  yield json;
  yield Uint32Array.of(binaryBytes, BINARY_CHUNK);
  yield* arrays;
}

/** With as many decimals as Blender writes. */
function* objPieces({ positions, normals, uvs, indices }: ScanMesh): Pieces {
  function* lines(keyword: string, values: ArrayLike<number>, width: number, spell: (value: number) => string): Pieces {
    for (const run of runsOf(values.length / width)) {
      let text = '';
      for (const item of run) {
        text += keyword;
        for (let at = width * item; at < width * (item + 1); at++) text += ` ${spell(values[at])}`;
        text += '\n';
      }
      yield text;
    }
  }
  yield 'o scan\n';
  yield* lines('v', positions, 3, (value) => value.toFixed(6));
  yield* lines('vn', normals, 3, (value) => value.toFixed(4));
  yield* lines('vt', uvs, 2, (value) => value.toFixed(6));
  yield 's 1\n';
  yield* lines('f', indices, 3, (index) => `${index + 1}/${index + 1}/${index + 1}`);
}

function* plyPieces({ positions, normals, indices }: ScanMesh): Pieces {
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    `element vertex ${positions.length / 3}`,
    ...['x', 'y', 'z', 'nx', 'ny', 'nz'].map((name) => `property float ${name}`),
    `element face ${indices.length / 3}`,
    'property list uchar int vertex_indices',
    'end_header',
  ];
  yield `${header.join('\n')}\n`;
  for (const run of runsOf(positions.length / 3)) {
    const rows = new Float32Array(6 * run.length);
    run.forEach((vertex, row) => {
      for (let axis = 0; axis < 3; axis++) {
        rows[6 * row + axis] = positions[3 * vertex + axis];
        rows[6 * row + 3 + axis] = normals[3 * vertex + axis];
      }
    });
    yield rows;
  }
  for (const run of runsOf(indices.length / 3)) {
    const rows = Buffer.alloc(13 * run.length);
    let at = 0;
    for (const triangle of run) {
      at = rows.writeUInt8(3, at);
      for (let corner = 0; corner < 3; corner++) at = rows.writeInt32LE(indices[3 * triangle + corner], at);
    }
    yield rows;
  }
}

const PIECES: Record<MeshFormat, (mesh: ScanMesh) => Pieces> = { glb: glbPieces, obj: objPieces, ply: plyPieces };

/** It is on the disk on return, so that writing it back slows no run down. */
export function writeMeshFile(path: string, format: MeshFormat, mesh: ScanMesh, signal?: AbortSignal): Promise<void> {
  return writeFile(path, PIECES[format](mesh), { flush: true, signal });
}
