// Turns a cloud file into what glTF's POINTS primitives hold.
import { srgbToLinear } from '../../document/color';
import type { CloudInfo } from '../../document/points';
import type { CachedFile } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { normalize } from '../../document/vector-math';
import { normalWord, PAINT_WORD, recordWords } from '../../import/cache-layout';
import { readCloudRecords } from '../../import/cache-reader';

export interface CloudPart {
  positions: Float32Array;
  /** Linear RGBA, in 65,535ths. */
  colors?: Uint16Array;
  normals?: Float32Array;
}

const FULL = 65_535;
/** Sixteen bits tell all 256 values of sRGB apart. */
const LINEAR = Uint16Array.from({ length: 256 }, (_, byte) => Math.round(FULL * srgbToLinear(byte / 255)));

function unpackNormal(packed: number): Vec3 {
  const u = ((packed & 1023) - 512) / 511;
  const v = ((packed >> 10) - 512) / 511;
  const z = 1 - Math.abs(u) - Math.abs(v);
  return normalize(z < 0 ? [(1 - Math.abs(v)) * (u < 0 ? -1 : 1), (1 - Math.abs(u)) * (v < 0 ? -1 : 1), z] : [u, v, z]);
}

/** Normals and colours do not count, since they may be left out. */
export const leastCloudBytes = ({ points }: CloudInfo): number => points * 3 * Float32Array.BYTES_PER_ELEMENT;

/** glTF has no zero normal, so the points that lack one are a part of their own. No part is empty. */
export function readCloudParts(
  file: CachedFile,
  cloud: CloudInfo,
  { withColors }: { withColors: boolean },
): CloudPart[] {
  const records = readCloudRecords(file, cloud);
  const floats = new Float32Array(records.buffer);
  const size = recordWords(cloud);
  const normalAt = normalWord(cloud);
  const hasNormalAt = (at: number): boolean => cloud.hasNormals && records[at + normalAt] !== 0;

  return [true, false].flatMap((withNormals) => {
    let count = 0;
    for (let at = 0; at < records.length; at += size) if (hasNormalAt(at) === withNormals) count++;
    if (count === 0) return [];
    const positions = new Float32Array(3 * count);
    const colors = cloud.hasColors && withColors ? new Uint16Array(4 * count).fill(FULL) : undefined;
    const normals = withNormals ? new Float32Array(3 * count) : undefined;
    for (let at = 0, point = 0; at < records.length; at += size) {
      if (hasNormalAt(at) !== withNormals) continue;
      for (let k = 0; k < 3; k++) {
        positions[3 * point + k] = floats[at + k];
        if (colors) colors[4 * point + k] = LINEAR[(records[at + PAINT_WORD] >> (8 * k)) & 255];
      }
      normals?.set(unpackNormal(records[at + normalAt]), 3 * point);
      point++;
    }
    return { positions, colors, normals };
  });
}
