// The blur of a turntable.
import { multiply, translation } from './affine';
import type { Camera } from './camera';
import { keepingLast } from './last-result';
import { betweenKeys, keyShares, shutterSecondsOf, type MotionSettings } from './motion';
import { rotationAbout } from './rotation';
import { MOST_MOTION_KEYS, type Instance } from './scene';
import type { Affine } from './vector';

/** How far all objects turn while the shutter is open: anticlockwise from above, about the upright line through x and z. */
export interface Spin {
  x: number;
  z: number;
  degrees: number;
}

const MOST_SEGMENTS = MOST_MOTION_KEYS - 1;
/** A chord of this arc cuts 0.1% off the radius. */
const SEGMENT_DEGREES = 5;

/** More than a whole turn smears no further, and would need more keys than there are. */
export function spinOf(settings: MotionSettings, { target: [x, , z] }: Camera): Spin | undefined {
  const turns = settings.turntableSeconds && shutterSecondsOf(settings) / settings.turntableSeconds;
  return turns > 0 ? { x, z, degrees: 360 * Math.min(turns, 1) } : undefined;
}

const spinAll = keepingLast((instances: Instance[], x: number, z: number, degrees: number): Instance[] => {
  const turnAt = (share: number): Affine =>
    multiply(
      translation([x, 0, z]),
      multiply(rotationAbout([0, 1, 0], degrees * (share - 0.5)), translation([-x, 0, -z])),
    );
  const turns = keyShares(MOST_SEGMENTS).map(turnAt);
  // A power of two, as an animation's count is, so that its keys are among the new ones.
  const ofSpin = 2 ** Math.ceil(Math.log2(Math.max(degrees / SEGMENT_DEGREES, 1)));
  return instances.map((instance) => {
    const { transform, motion } = instance;
    // A straight move on a turning table is a curve.
    const segments = Math.min(motion ? 2 * Math.max(ofSpin, motion.length - 1) : ofSpin, MOST_SEGMENTS);
    const keyAt = (share: number): Affine =>
      multiply(turns[share * MOST_SEGMENTS], motion ? betweenKeys(motion, share) : transform);
    return { ...instance, motion: keyShares(segments).map(keyAt) };
  });
});

/** With the spin over their own motion. The same instances and spin give the very same list again. */
export function spun(instances: Instance[], spin: Spin | undefined): Instance[] {
  return spin ? spinAll(instances, spin.x, spin.z, spin.degrees) : instances;
}
