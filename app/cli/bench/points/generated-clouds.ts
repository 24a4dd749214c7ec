// The benchmark's clouds, as binary PLY files with colours.
import { writeFile } from 'node:fs/promises';
import type { Camera } from '../../../document/camera';
import type { Vec3 } from '../../../document/vector';
import { noise } from '../scan-mesh';

export const CLOUD_KINDS = ['uniform', 'scan'] as const;
export type CloudKind = (typeof CLOUD_KINDS)[number];

/** Sets `place` to a point's position in metres, with Y up. */
type Placer = (point: number, count: number, place: Vec3) => void;

const POINTS_PER_PIECE = 65_536;
const RECORD_BYTES = 15;
const HALF_YARD = 20;
const WALL_HEIGHT = 6;
const SCANNER_HEIGHT = 1.6;
const RANGE_NOISE = 0.002;
const STATIONS = [-9, 9].flatMap((x) => [-9, 9].map((z) => ({ x, z })));
const BOULDERS = [0, 1, 2, 3, 4, 5].map((index) => ({
  x: 15 * Math.cos(index) * noise(index + 7),
  z: 15 * Math.sin(index) * noise(index + 7),
  radius: 1 + 1.5 * noise(index + 20),
}));

/** So far round the yard, from where the scan fills the view. */
export function orbitCamera(radians: number): Camera {
  const position: Vec3 = [24 * Math.sin(radians), 22, 24 * Math.cos(radians)];
  return { position, target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 40 };
}

function inCube(point: number, _count: number, place: Vec3): void {
  for (let axis = 0; axis < 3; axis++) place[axis] = noise(3 * point + axis);
}

function rangeToBoulders(x: number, z: number, dx: number, dy: number, dz: number): number {
  let range = Infinity;
  for (const boulder of BOULDERS) {
    const ahead = (boulder.x - x) * dx - SCANNER_HEIGHT * dy + (boulder.z - z) * dz;
    const slack = ahead ** 2 + boulder.radius ** 2 - (boulder.x - x) ** 2 - SCANNER_HEIGHT ** 2 - (boulder.z - z) ** 2;
    if (slack > 0 && ahead > Math.sqrt(slack)) range = Math.min(range, ahead - Math.sqrt(slack));
  }
  return range;
}

/** A walled yard as four tripods see it, column by column: a thousand times denser at their feet than far off. */
function inYard(point: number, count: number, place: Vec3): void {
  const perStation = Math.ceil(count / STATIONS.length);
  const { x, z } = STATIONS[Math.floor(point / perStation)];
  const rows = Math.ceil(Math.sqrt(perStation / 4));
  const azimuth = (2 * Math.PI * (point % perStation)) / perStation;
  const east = Math.cos(azimuth);
  const south = Math.sin(azimuth);
  const toWall = Math.min(
    (HALF_YARD - Math.sign(east) * x) / Math.abs(east),
    (HALF_YARD - Math.sign(south) * z) / Math.abs(south),
  );
  const top = Math.atan2(WALL_HEIGHT - SCANNER_HEIGHT, toWall);
  const elevation = top - ((top + 1.2) * (point % rows)) / rows;
  const level = Math.cos(elevation);
  const up = Math.sin(elevation);
  const toGround = up < 0 ? SCANNER_HEIGHT / -up : Infinity;
  const range =
    Math.min(toGround, toWall / level, rangeToBoulders(x, z, east * level, up, south * level)) +
    RANGE_NOISE * (noise(point) - 0.5);
  place[0] = x + range * east * level;
  place[1] = SCANNER_HEIGHT + range * up;
  place[2] = z + range * south * level;
}

const PLACERS: Record<CloudKind, Placer> = { uniform: inCube, scan: inYard };

function* plyPieces(placer: Placer, count: number): Generator<string | DataView> {
  const properties = ['float x', 'float y', 'float z', 'uchar red', 'uchar green', 'uchar blue'];
  const lines = ['ply', 'format binary_little_endian 1.0', `element vertex ${count}`];
  yield [...lines, ...properties.map((property) => `property ${property}`), 'end_header\n'].join('\n');
  const place: Vec3 = [0, 0, 0];
  for (let first = 0; first < count; first += POINTS_PER_PIECE) {
    const piece = new DataView(new ArrayBuffer(Math.min(POINTS_PER_PIECE, count - first) * RECORD_BYTES));
    for (let at = 0, point = first; at < piece.byteLength; at += RECORD_BYTES, point++) {
      placer(point, count, place);
      const tile = Math.floor(place[0] + 0.5) * 73 + Math.floor(place[1] + 0.5) * 5471 + Math.floor(place[2] + 0.5);
      for (let axis = 0; axis < 3; axis++) {
        piece.setFloat32(at + 4 * axis, place[axis], true);
        piece.setUint8(at + 12 + axis, 170 - 25 * axis + 60 * noise(tile));
      }
    }
    yield piece;
  }
}

export function writeCloudPly(path: string, kind: CloudKind, count: number): Promise<void> {
  return writeFile(path, plyPieces(PLACERS[kind], count));
}
