import type { EffectScene } from '../effect-scene';
import { beachBalls } from './beach-balls';
import { cloud } from './cloud';
import { furBalls } from './fur-balls';
import { jadeKnot } from './jade-knot';

export const EFFECTS = ['hair', 'motion', 'subsurface', 'volume'] as const;
export type Effect = (typeof EFFECTS)[number];

export const SCENES: Record<Effect, (scratchFolder: string) => EffectScene | Promise<EffectScene>> = {
  hair: furBalls,
  motion: beachBalls,
  subsurface: jadeKnot,
  volume: cloud,
};
