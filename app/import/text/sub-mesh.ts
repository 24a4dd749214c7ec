import { gather } from '../mesh/mesh-part';
import { NONE, type Channel, type PolygonMesh } from '../mesh/polygon-mesh';

/** Faces that follow one another. */
export interface FaceRun {
  firstFace: number;
  faces: number;
  firstCorner: number;
  corners: number;
}

export type Geometry = Pick<PolygonMesh, 'positions' | 'corners' | 'faceSizes' | 'normals' | 'uv0' | 'colors'>;

function joined(values: Uint32Array, runs: FaceRun[], first: keyof FaceRun, count: keyof FaceRun): Uint32Array {
  const result = new Uint32Array(runs.reduce((sum, run) => sum + run[count], 0));
  let at = 0;
  for (const run of runs) {
    for (let i = run[first], end = i + run[count]; i < end; i++) result[at++] = values[i];
  }
  return result;
}

/** Cuts objects out of a file's shared lists, each in a time that depends on its own size alone. */
export class SubMeshes {
  /** All zero between uses. */
  private newIndexPlusOne = new Uint32Array(0);

  constructor(private readonly whole: Geometry) {}

  /** `runs` are in the file's order. */
  of(runs: FaceRun[]): Geometry {
    const { whole } = this;
    if (runs.reduce((sum, run) => sum + run.corners, 0) === whole.corners.length) return whole;

    const corners = joined(whole.corners, runs, 'firstCorner', 'corners');
    const vertices = this.renumber(corners, whole.positions.length / 3);
    const cut = (channel: Channel | undefined, size: number): Channel | undefined => {
      if (!channel?.indices) return channel && { values: gather(channel.values, size, vertices) };
      const indices = joined(channel.indices, runs, 'firstCorner', 'corners');
      const items = this.renumber(indices, channel.values.length / size);
      return items.length > 0 ? { values: gather(channel.values, size, items), indices } : undefined;
    };
    return {
      positions: gather(whole.positions, 3, vertices),
      corners,
      faceSizes: whole.faceSizes && joined(whole.faceSizes, runs, 'firstFace', 'faces'),
      normals: cut(whole.normals, 3),
      uv0: cut(whole.uv0, 2),
      colors: cut(whole.colors, 4),
    };
  }

  /** Numbers the items that `indices` use from 0, in place, and gives their old numbers. */
  private renumber(indices: Uint32Array, itemCount: number): Uint32Array {
    if (this.newIndexPlusOne.length < itemCount) this.newIndexPlusOne = new Uint32Array(itemCount);
    const { newIndexPlusOne } = this;
    const items = new Uint32Array(Math.min(indices.length, itemCount));
    let used = 0;
    for (let i = 0; i < indices.length; i++) {
      const item = indices[i];
      if (item >= itemCount) {
        indices[i] = NONE;
        continue;
      }
      if (newIndexPlusOne[item] === 0) {
        items[used] = item;
        newIndexPlusOne[item] = ++used;
      }
      indices[i] = newIndexPlusOne[item] - 1;
    }
    for (let i = 0; i < used; i++) newIndexPlusOne[items[i]] = 0;
    return items.subarray(0, used);
  }
}
