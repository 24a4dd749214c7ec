// Turns a strand file into what a LINES primitive holds.
import type { CachedFile, StrandInfo } from '../../document/scene';
import { readStrands } from '../../import/cache-reader';
import { RADIUS_ATTRIBUTE } from '../../import/gltf/lines';
import { PROJECTED_MESH_UV_SET } from '../../import/gltf/material-extras';
import type { Needs, PrimitiveData } from './primitive-data';

export interface StrandLines {
  positions: Float32Array;
  radii: Float32Array;
  /** Two for each segment. No two strands share a vertex. */
  indices: Uint32Array;
  uv0?: Float32Array;
  colors?: Float32Array;
}

/** Four floats for each vertex, and two short indices for each segment. */
export const leastStrandBytes = ({ count, segments }: StrandInfo): number => 16 * (count + segments) + 4 * segments;

export function readStrandLines(file: CachedFile, { segments, widthScale = 1 }: StrandInfo): StrandLines {
  const { points, uv0, colors } = readStrands(file);
  const signed = new Int32Array(points.buffer);
  const radii = new Float32Array(points.length / 4);
  const positions = new Float32Array(3 * radii.length);
  const indices = new Uint32Array(2 * segments);
  for (let vertex = 0, corner = 0; vertex < radii.length; vertex++) {
    for (let k = 0; k < 3; k++) positions[3 * vertex + k] = points[4 * vertex + k];
    radii[vertex] = widthScale * Math.abs(points[4 * vertex + 3]);
    if (signed[4 * vertex + 3] < 0) continue;
    indices[corner++] = vertex;
    indices[corner++] = vertex + 1;
  }
  return { positions, radii, indices, uv0, colors };
}

/** glTF demands the UV sets and the tangents that the material reads, so constants stand in for what strands lack. */
export function lineData({ positions, radii, indices, uv0, colors }: StrandLines, needs: Needs): PrimitiveData {
  const constant = (semantic: string, item: number[]): PrimitiveData['attributes'][number] => ({
    semantic,
    values: new Float32Array(item.length * radii.length).map((_, at) => item[at % item.length]),
    size: item.length,
  });
  const ownSet = needs.projected ? PROJECTED_MESH_UV_SET : 0;
  const uvs = Array.from({ length: Math.max(needs.uvSets, uv0 ? ownSet + 1 : 0) }, (_, set) =>
    set === ownSet && uv0 ? { semantic: `TEXCOORD_${set}`, values: uv0, size: 2 } : constant(`TEXCOORD_${set}`, [0, 0]),
  );
  const attributes = [
    { semantic: 'POSITION', values: positions, size: 3 },
    { semantic: RADIUS_ATTRIBUTE, values: radii, size: 1 },
    ...(colors ? [{ semantic: 'COLOR_0', values: colors, size: 4 }] : []),
    ...(needs.tangents === undefined ? [] : [constant('NORMAL', [0, 0, 1]), constant('TANGENT', [1, 0, 0, 1])]),
    ...uvs,
  ];
  return { indices, attributes };
}
