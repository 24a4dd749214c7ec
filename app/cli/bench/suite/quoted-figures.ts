// Mrays/s that were measured once, outside this program, with the suite's rays. They hold for one card and one workload.
import type { DeviceInfo } from '../../../document/stats';
import { geometricMean, type RaySpeeds } from '../../../document/traversal-result';

export const QUOTED_CARD = 'NVIDIA H100 80GB HBM3';
/** Importers drop different numbers of triangles that have no area. */
const TRIANGLE_TOLERANCE = 0.01;

type Figures = Record<RaySpeeds['kind'], number>;

const figures = (primary: number, diffuse1: number, diffuse2: number, shadow: number): Figures => ({
  primary,
  diffuse1,
  diffuse2,
  shadow,
});

/** OptiX 9.0, built for fast tracing, and first attempts at four kernels, which are floors for the present ones. */
const QUOTED = {
  sponza: {
    triangles: 262_267,
    optix: figures(2192, 796, 652, 1015),
    binaryStack: figures(4790, 1703, 1390, 1936),
    binaryStackless: figures(3769, 1380, 1149, 1569),
    wideStack: figures(2287, 1537, 1391, 2181),
    wideStackless: figures(2127, 1407, 1272, 1941),
  },
  dragon: {
    triangles: 871_414,
    optix: figures(3542, 917, 521, 596),
    binaryStack: figures(11612, 3331, 1800, 2173),
    binaryStackless: figures(9168, 2590, 1423, 1841),
    wideStack: figures(8081, 4062, 2389, 2880),
    wideStackless: figures(7537, 3704, 2163, 2532),
  },
};
type Quoted = (typeof QUOTED)['sponza'];

/** 4-wide trees were never measured with these rays. */
const FLOOR_OF: Partial<Record<string, Exclude<keyof Quoted, 'triangles' | 'optix'>>> = {
  stackless: 'wideStackless',
  binaryStackless: 'binaryStackless',
  binaryLocalStack: 'binaryStack',
  binarySharedStack: 'binaryStack',
  wide8LocalStack: 'wideStack',
  wide8SharedStack: 'wideStack',
};

export interface BesideQuoted {
  /** `ratio` is the stackless kernel's speed over OptiX's. */
  optix: { kind: RaySpeeds['kind']; megaraysPerSecond: number; ratio: number }[];
  optixRatio: number;
  underFloor: { kernel: string; kind: RaySpeeds['kind']; megaraysPerSecond: number; floor: number }[];
}

const quotedFor = (scene: string): Quoted | undefined => new Map(Object.entries(QUOTED)).get(scene);

export const isQuotedCard = ({ name }: DeviceInfo): boolean => name.includes(QUOTED_CARD);

/** How many triangles the quoted scene of that name has, if this one has a different number. */
export function otherTriangleCount(scene: string, triangles: number): number | undefined {
  const wanted = quotedFor(scene)?.triangles;
  return wanted !== undefined && Math.abs(triangles / wanted - 1) > TRIANGLE_TOLERANCE ? wanted : undefined;
}

export function besideQuoted(scene: string, triangles: number, rays: RaySpeeds[]): BesideQuoted | undefined {
  const quoted = quotedFor(scene);
  if (!quoted || otherTriangleCount(scene, triangles) !== undefined) return undefined;
  const optix = rays.map(({ kind, kernels: [stackless] }) => ({
    kind,
    megaraysPerSecond: quoted.optix[kind],
    ratio: stackless.megaraysPerSecond / quoted.optix[kind],
  }));
  const underFloor = rays.flatMap(({ kind, kernels }) =>
    kernels.flatMap(({ name, megaraysPerSecond }) => {
      const row = FLOOR_OF[name];
      const floor = row ? quoted[row][kind] : 0;
      return megaraysPerSecond < floor ? [{ kernel: name, kind, megaraysPerSecond, floor }] : [];
    }),
  );
  return { optix, optixRatio: geometricMean(optix.map(({ ratio }) => ratio)), underFloor };
}
