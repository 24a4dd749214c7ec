import { LAYER_DEFAULTS } from '../../../document/material';
import type { Size } from '../../flag-values';
import { runBlenderJob } from '../blender-job';
import type { RenderOrder } from '../speed/speed-score';
import type { Bench, Render } from '../timed-film';
import type { EffectScene } from './effect-scene';
import SCRIPT from './render-effects.py?raw';

export interface CyclesSettings {
  size: Size;
  /**
   * A white translucent skin round a volume takes the place of the subsurface node, which turns matte after a diffuse
   * bounce. Then each step of a walk is a bounce.
   */
  walkAsVolume?: boolean;
}

/** The first builds the scene. The second shows what each later render still spends on setting up. */
const WARM_UP: RenderOrder[] = [1, 2].map((seed) => ({ samples: 1, seed }));

/**
 * The seconds are the processors', summed, with no set-up. All go by the rate of the first order, which should be the
 * longest: a short render's own time would be mostly error.
 */
export async function renderInCycles(
  bench: Bench,
  scene: EffectScene,
  { size, walkAsVolume = false }: CyclesSettings,
  orders: RenderOrder[],
): Promise<Render[]> {
  const things = scene.things.map((thing) => ({ ...thing, material: { ...LAYER_DEFAULTS, ...thing.material } }));
  const job = { ...scene, ...size, things, walkAsVolume };
  const [, single, ...renders] = await runBlenderJob(bench, SCRIPT, job, [...WARM_UP, ...orders]);
  const secondsPerSample = (renders[0].seconds - single.seconds) / (renders[0].samples - 1);
  if (secondsPerSample <= 0) throw new Error('Cycles is too quick to time: raise --spp or --size');
  return renders.map((render) => ({ ...render, seconds: secondsPerSample * render.samples }));
}
