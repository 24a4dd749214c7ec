// Reads a strand file back by docs/scene-cache.md, with none of the writer's code.
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { MeshFile, Scene } from '../../document/scene';

export interface Strand {
  positions: number[][];
  radii: number[];
  uvs?: number[][];
  colors?: number[][];
}

/** In the mesh's own space, to five places. It fails on a file that breaks the layout's rules. */
export function readStrands({ file, strands: info }: MeshFile): Strand[] {
  const { buffer } = new Uint8Array(readFileSync(file));
  const [, version, count, flags] = new Uint32Array(buffer, 0, 4);
  let offset = 64;
  const section = (size: number): number[][] => {
    const values = new Float32Array(buffer, offset, count * size);
    offset += Math.ceil(values.byteLength / 16) * 16;
    expect(values.every(Number.isFinite)).toBe(true);
    return Array.from({ length: count }, (_, at) => [...values.subarray(at * size, (at + 1) * size)]);
  };
  const points = section(4);
  const uvs = flags & 4 ? section(2) : undefined;
  const colors = flags & 16 ? section(4) : undefined;
  expect([Buffer.from(buffer, 0, 4).toString(), version, offset]).toEqual(['TSST', 1, buffer.byteLength]);

  const round = (value: number): number => Math.round(value * 1e5) / 1e5 + 0;
  const ends = points.flatMap(([, , , radius], at) => (radius < 0 || Object.is(radius, -0) ? at + 1 : []));
  expect([ends.at(-1), ends.length, count - ends.length]).toEqual([count, info?.count, info?.segments]);
  return ends.map((end, strand) => {
    const own = (rows: number[][]): number[][] => rows.slice(ends[strand - 1] ?? 0, end).map((row) => row.map(round));
    expect(own(points).length).toBeGreaterThan(1);
    return {
      positions: own(points).map((point) => point.slice(0, 3)),
      radii: own(points).map(([, , , radius]) => Math.abs(radius)),
      uvs: uvs && own(uvs),
      colors: colors && own(colors),
    };
  });
}

/** Those of all the scene's sets. */
export const strandsOf = ({ meshes }: Scene): Strand[] => meshes.filter(({ strands }) => strands).flatMap(readStrands);

export const notesOf = ({ report }: Scene): string => report.map(({ text }) => text).join('\n');
