import type { Vec3 } from '../../../../document/vector';
import { add, dot, normalize, scale, subtract } from '../../../../document/vector-math';
import { noise } from '../../scan-mesh';
import { material } from '../../scene-parts';
import type { EffectScene, StrandPoint, Thing } from '../effect-scene';
import { floor, lens, matte, onBall, shares, sheet, sun, swell } from './parts';

interface FurBall {
  name: string;
  /** On the floor. */
  at: Vec3;
  /** Of the skin. The fur is about as long. */
  radius: number;
  strands: number;
  melanin: number;
  melaninRedness: number;
}

const BALLS: FurBall[] = [
  { name: 'red', at: [0.03, 0, -0.1], radius: 0.1, strands: 20_000, melanin: 0.5, melaninRedness: 0.9 },
  { name: 'blond', at: [-0.2, 0, 0.13], radius: 0.066, strands: 10_000, melanin: 0.17, melaninRedness: 0.3 },
  { name: 'brown', at: [0.21, 0, 0.17], radius: 0.054, strands: 8000, melanin: 0.78, melaninRedness: 0.3 },
];
const POINTS = 8;
const STRANDS_IN_TUFT = 70;
const RADII = { root: 0.00034, tip: 0.0001 };
const GOLDEN_TURN = (3 - Math.sqrt(5)) / 2;
const FIBRE = { hair: true, baseColor: [1, 1, 1] as Vec3, roughness: 0.28, radialRoughness: 0.45, ior: 1.55 };

/** Evenly over the unit ball. */
const spread = (index: number, count: number): Vec3 =>
  onBall(index * GOLDEN_TURN, Math.acos(1 - (2 * index + 1) / count) / Math.PI);

/** From a root on the unit ball: outwards, then down and aside in waves. */
function combed(root: Vec3, along: number): Vec3 {
  const wave = [0, 1, 2].map((axis) => swell(add(root, [0, 0.5 * along, 0]), 1.7, axis)) as Vec3;
  return add(scale(root, 1 + along * (0.95 - 0.2 * along)), scale(add(scale(wave, 0.6), [0, -0.36, 0]), along ** 2));
}

function furBall({ name, at, radius, strands: count, ...pigment }: FurBall): Thing[] {
  const placed = (point: Vec3): Vec3 => add(at, scale(add(point, [0, 1.55, 0]), radius));
  const tuftCount = Math.round(count / STRANDS_IN_TUFT);
  const tufts = Array.from({ length: tuftCount }, (_, index) => spread(index, tuftCount));
  const strands = Array.from({ length: count }, (_, index) => {
    const chance = (which: number): number => noise(8 * index + which + 1);
    const stray: Vec3 = [chance(0) - 0.5, chance(1) - 0.5, chance(2) - 0.5];
    const root = normalize(add(spread(index, count), scale(stray, 0.05)));
    const tuft = tufts.reduce((best, other) => (dot(other, root) > dot(best, root) ? other : best));
    const [reach, cling] = [0.7 + 0.35 * chance(3), chance(4) < 0.1 ? 0 : 0.8];
    return shares(POINTS).map((share): StrandPoint => {
      const along = share * reach;
      const own = add(combed(root, along), scale(stray, 0.25 * along ** 2));
      const point = placed(add(own, scale(subtract(combed(tuft, along), own), cling * along)));
      return [...point, RADII.root + (RADII.tip - RADII.root) * share];
    });
  });
  return [
    { shape: { kind: 'strands', strands }, material: material(name, { ...FIBRE, ...pigment }) },
    { shape: sheet(32, 16, (u, v) => placed(onBall(u, v))), material: matte(`${name} skin`, [0.2, 0.1, 0.05]) },
  ];
}

/** Blond, red and brown fur, lit from the side and from behind. */
export function furBalls(): EffectScene {
  return {
    things: [floor([0.035, 0.06, 0.085]), ...BALLS.flatMap(furBall)],
    sky: [0.4, 0.45, 0.55],
    suns: [sun('key', [-0.7, 0.8, 0.7], [1, 0.94, 0.85], 4), sun('rim', [0.6, 0.55, -0.8], [1, 0.95, 0.9], 3)],
    camera: lens([0, 0.72, 1.75], [-0.02, 0.125, 0.03], 16.8),
    bounces: 12,
    samples: 512,
  };
}
