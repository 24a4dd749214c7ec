// glTF's nodes can scale, rotate and move, in that order, and cannot shear.
import { MathUtils, type mat4, type vec4 } from '@gltf-transform/core';
import type { Affine, Vec3 } from '../../document/vector';
import { add, cross, dot, length, normalize, scale, subtract } from '../../document/vector-math';

export interface Trs {
  translation?: Vec3;
  rotation?: vec4;
  scale?: Vec3;
}

/** Axes whose cosine is under this are square: a few roundings of a float. */
const SQUARE = 1e-6;
/** An axis this much shorter than the longest is what rounding left of zero. */
const FLAT = 1e-13;
/** A number this near to its default is written as the default. */
const ROUNDING = 1e-14;
/** Jacobi's method converges quadratically, in about five. */
const MOST_SWEEPS = 20;
const UNIT_AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];

export const axesOf = (m: Affine): Vec3[] => [0, 1, 2].map((column) => [m[column], m[column + 4], m[column + 8]]);

function isSquare(axes: Vec3[], tolerance: number): boolean {
  const lengths = axes.map(length);
  const flat = FLAT * Math.max(...lengths);
  return PAIRS.every(
    ([i, j]) =>
      Math.min(lengths[i], lengths[j]) <= flat ||
      Math.abs(dot(axes[i], axes[j])) <= tolerance * lengths[i] * lengths[j],
  );
}

/** Whether it keeps shapes, so that children can be placed relative to it without gaining shear. */
export function isSimilarity(transform: Affine): boolean {
  const axes = axesOf(transform);
  const lengths = axes.map(length);
  return isSquare(axes, SQUARE / 10) && Math.min(...lengths) > (1 - SQUARE / 10) * Math.max(...lengths);
}

/** A unit vector square to `axis`, which has unit length: towards `hint` if that has a direction of its own. */
export function squareTo(axis: Vec3, hint: Vec3): Vec3 {
  const rests = [normalize(hint), ...UNIT_AXES].map((each) => subtract(each, scale(axis, dot(each, axis))));
  return normalize(rests.find((rest) => length(rest) > SQUARE) ?? UNIT_AXES[0]);
}

/** The rotation whose axes lie along these square ones, of which some may be zero. */
function rotationAlong(axes: Vec3[]): Vec3[] {
  const [first, second, third] = [0, 1, 2].sort((a, b) => length(axes[b]) - length(axes[a]));
  if (length(axes[first]) === 0) return UNIT_AXES;
  const units = [...UNIT_AXES];
  units[first] = normalize(axes[first]);
  units[second] = squareTo(units[first], axes[second]);
  units[third] = cross(units[(third + 1) % 3], units[(third + 2) % 3]);
  if (dot(units[third], axes[third]) >= 0) return units;
  // Any one axis can take the mirror. The one that points most backwards leaves the least rotation.
  units[third] = scale(units[third], -1);
  const [mirrored] = [0, 1, 2].sort((a, b) => units[a][a] - units[b][b]);
  return units.with(mirrored, scale(units[mirrored], -1));
}

function trsOf(axes: Vec3[], translation: Vec3): Trs {
  const units = rotationAlong(axes);
  const factors = axes.map((axis, index) => dot(axis, units[index])) as Vec3;
  const quaternion: vec4 = [0, 0, 0, 1];
  MathUtils.decompose([...units.flatMap((unit) => [...unit, 0]), 0, 0, 0, 1] as mat4, [0, 0, 0], quaternion, [1, 1, 1]);
  const norm = Math.hypot(...quaternion);
  return {
    ...(length(translation) > 0 && { translation }),
    ...(Math.hypot(...quaternion.slice(0, 3)) > ROUNDING && { rotation: quaternion.map((q) => q / norm) as vec4 }),
    ...(factors.some((factor) => Math.abs(factor - 1) > ROUNDING) && { scale: factors }),
  };
}

/** One node's transform, or for shear those of a parent and its child: the singular value decomposition. */
export function decompose(transform: Affine): Trs[] {
  const axes = axesOf(transform);
  const translation: Vec3 = [transform[3], transform[7], transform[11]];
  if (isSquare(axes, SQUARE)) return [trsOf(axes, translation)];

  // One-sided Jacobi (Hestenes 1958): turn pairs of axes until all are square, and the unit axes along with them.
  const turned = [...UNIT_AXES];
  for (let sweep = 0; sweep < MOST_SWEEPS && !isSquare(axes, ROUNDING); sweep++) {
    for (const [i, j] of PAIRS) {
      const angle = Math.atan2(2 * dot(axes[i], axes[j]), dot(axes[i], axes[i]) - dot(axes[j], axes[j])) / 2;
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      for (const set of [axes, turned]) {
        [set[i], set[j]] = [add(scale(set[i], cos), scale(set[j], sin)), add(scale(set[i], -sin), scale(set[j], cos))];
      }
    }
  }
  const back = [0, 1, 2].map((row) => turned.map((axis) => axis[row]) as Vec3);
  return [trsOf(axes, translation), trsOf(back, [0, 0, 0])];
}
