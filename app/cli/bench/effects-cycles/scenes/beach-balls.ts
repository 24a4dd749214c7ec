import { multiply, translation } from '../../../../document/affine';
import { rotationAbout, rotationOf } from '../../../../document/rotation';
import type { Affine, Vec3 } from '../../../../document/vector';
import { scale } from '../../../../document/vector-math';
import { MOTION_KEYS, type EffectScene, type MeshShape, type Thing } from '../effect-scene';
import { floor, lens, matte, onBall, shares, sheet, sun } from './parts';

/** Times run from -0.5 to 0.5 while the shutter is open. */
interface Ball {
  name: string;
  centreAt: (time: number) => Vec3;
  /** Degrees. */
  tilt: Vec3;
  spin: number;
  /** How much longer it is along its axis. */
  stretchAt?: (time: number) => number;
}

const RADIUS = 0.1;
const WHITE: Vec3 = [0.85, 0.85, 0.82];
// prettier-ignore
const PANELS: Vec3[] = [[0.8, 0.03, 0.02], WHITE, [0.01, 0.16, 0.7], WHITE, [0.9, 0.55, 0.01], WHITE, [0.01, 0.42, 0.2], WHITE];
/** The share of the way from pole to pole that each cap takes. */
const CAP = 0.07;
/** The same, of a hole at the pole. Triangles with no area there would spoil Blender's normals. */
const PINHOLE = 0.001;
const BALLS: Ball[] = [
  { name: 'resting', centreAt: () => [-0.2, RADIUS, 0.14], tilt: [50, 25, 0], spin: 0 },
  { name: 'spinning', centreAt: () => [0.21, RADIUS, 0.17], tilt: [42, -20, 0], spin: 38 },
  {
    name: 'bouncing',
    centreAt: (time) => [0.02 + 0.07 * time, 0.225 + 0.06 * time - 0.04 * time ** 2, -0.06],
    tilt: [35, 0, -42],
    spin: 24,
    stretchAt: (time) => 0.05 + 0.24 * time,
  },
];

function ball({ name, centreAt, tilt, spin, stretchAt }: Ball): Thing[] {
  const times = shares(MOTION_KEYS).map((share) => share - 0.5);
  const poseAt = (time: number): Affine =>
    multiply(translation(centreAt(time)), multiply(rotationOf(tilt), rotationAbout([0, 1, 0], spin * time)));
  // The top stretches more than the bottom, which no transform could do.
  const stretched = ([x, y, z]: Vec3, stretch: number): Vec3 => {
    const narrowing = 1 / Math.sqrt(1 + stretch * (1 + y));
    return scale([x * narrowing, y * (1 + stretch * (1 + y / 2)), z * narrowing], RADIUS);
  };
  const piece = (id: string, color: Vec3, { poses: [rest], ...mesh }: MeshShape): Thing => {
    const poses = (stretchAt ? times.map(stretchAt) : [0]).map((by) => rest.map((point) => stretched(point, by)));
    return { shape: { ...mesh, poses }, material: matte(`${name} ${id}`, color), motion: times.map(poseAt) };
  };
  const panel = (index: number): MeshShape =>
    sheet(10, 36, (u, v) => onBall((index + u) / PANELS.length, CAP + v * (1 - 2 * CAP)));
  const cap = (start: number): MeshShape =>
    sheet(10 * PANELS.length, 3, (u, v) => onBall(u, start + v * (CAP - PINHOLE)));
  return [
    ...PANELS.map((color, index) => piece(`panel ${index}`, color, panel(index))),
    ...[PINHOLE, 1 - CAP].map((start, index) => piece(`cap ${index}`, WHITE, cap(start))),
  ];
}

/** One rests, one spins, and one flies, turns and stretches. */
export function beachBalls(): EffectScene {
  return {
    things: [floor([0.62, 0.47, 0.3]), ...BALLS.flatMap(ball)],
    sky: [0.3, 0.4, 0.58],
    suns: [sun('sun', [-0.55, 0.9, 0.55], [1, 0.92, 0.8], 2.7)],
    camera: lens([0, 0.72, 1.75], [0.01, 0.145, 0.03], 16.8),
    bounces: 8,
    samples: 512,
  };
}
