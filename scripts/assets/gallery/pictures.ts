// Each picture of docs/gallery.md: its scene, and the flags of `tessera render` that make it.
import type { Effect } from '../../../app/cli/bench/effects-cycles/scenes';
import { campfire, flames } from './campfire';
import { emitters } from './emitters';
import { glassware } from './glassware';
import { lamps } from './lamps';
import { layers } from './layers';
import { metals } from './metals';
import { room } from './room';
import { stillLife } from './still-life';

export interface Picture {
  /** Makes a GLB with a camera. */
  scene: () => Promise<Uint8Array>;
  /** Makes a .vdb to go with it. */
  volume?: () => Uint8Array;
  /** Of a panel. */
  size: [number, number];
  flags: string;
  /** The further flags of each panel, row by row. Without them there is one. */
  panels?: string[];
  /** Shows through what is transparent. Without it, the page does. */
  behind?: string;
}

/** A scene of `tessera bench effects-cycles`: Tessera's picture, and Cycles' to its right. */
export interface Comparison {
  effect: Effect;
  size: Picture['size'];
  /** Cycles'. Tessera gets the same time. */
  samples: number;
}

export const PICTURE_WIDTH = 800;
const WIDE: Picture['size'] = [PICTURE_WIDTH, 320];
const HALF: Picture['size'] = [PICTURE_WIDTH / 2, 300];
/** Turns the studio's lights to a camera that looks towards -Z. */
const STUDIO = '--env-rotation 31';
const DARK = '--env 0.004,0.005,0.008';
const LAMPS = `${DARK} --file-light-radius 0.05 --f-stop 2.8 --focus 0,0.07,0.25`;
const FLAME = '--material name=Fire:glow=85:temperature=2700';
const CHANNELS = ['basecolor', 'normal', 'depth', 'roughness', 'uv', 'object-id', 'direct', 'indirect'];

export const PICTURES: Record<string, Picture> = {
  metals: { scene: metals, size: WIDE, flags: `${STUDIO} --spp 16 --exposure 0.5` },
  glass: { scene: glassware, size: WIDE, flags: `${STUDIO} --spp 24 --bounces 16 --exposure 0.8` },
  layers: { scene: layers, size: WIDE, flags: `${STUDIO} --spp 32 --env-strength 0.7 --exposure 0.8` },
  room: { scene: room, size: WIDE, flags: '--sky 27,155 --spp 16 --bounces 12 --exposure 1.6' },
  lamps: { scene: lamps, size: WIDE, flags: `${LAMPS} --spp 16 --exposure 0` },
  emitters: { scene: emitters, size: WIDE, flags: '--env 0,0,0 --spp 48 --exposure 0.5 --view-transform agx' },
  fire: {
    scene: campfire,
    volume: flames,
    size: WIDE,
    flags: `--env 0.06,0.1,0.2 ${FLAME} --spp 64 --bounces 3 --exposure 0 --view-transform aces`,
  },
  ground: {
    scene: stillLife,
    size: [400, 360],
    flags: `${STUDIO} --ground --spp 64 --bounces 12 --exposure 0`,
    panels: ['--backdrop transparent', '--backdrop #2f5d62 --ground-reflection 0.4 --ground-roughness 0.1'],
  },
  transforms: {
    scene: lamps,
    size: [400, 160],
    flags: `${LAMPS} --spp 8 --exposure 2`,
    panels: ['pbr-neutral', 'agx', 'aces', 'srgb'].map((name) => `--view-transform ${name}`),
  },
  channels: {
    scene: stillLife,
    size: [200, 180],
    flags: `${STUDIO} --spp 128 --exposure 0 --backdrop transparent`,
    behind: '#30343a',
    panels: CHANNELS.map((name) => `--aov ${name}`),
  },
};

export const COMPARISONS: Record<string, Comparison> = {
  hair: { effect: 'hair', size: HALF, samples: 96 },
  motion: { effect: 'motion', size: HALF, samples: 96 },
  subsurface: { effect: 'subsurface', size: HALF, samples: 96 },
  volume: { effect: 'volume', size: HALF, samples: 32 },
};
