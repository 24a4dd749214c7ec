import { scale } from '../../../document/vector-math';
import type { View } from '../../../engine/addon';
import type { SceneContent } from '../../../engine/scene-sync';
import { runBlenderJob } from '../blender-job';
import { WHITE_SKY } from '../scene-parts';
import type { Bench, Render } from '../timed-film';
import { GREY, SUN } from './grey-shot';
import SCRIPT from './render-grey.py?raw';
import type { RenderOrder } from './speed-score';

/**
 * Cycles' Principled BSDF adds its gloss and its retro-reflection to the base colour, where glTF's shares the light
 * between them. With this much of the colour, Sponza is as bright in both to within 1%; with all of it, 21% brighter.
 */
const PRINCIPLED_COLOR_SHARE = 0.93;

/** Renders the grey shot with Cycles, on the kind of device that the bench has. Each time includes Cycles' set-up. */
export function runBlender(
  bench: Bench,
  { meshes, instances }: SceneContent,
  view: View,
  orders: RenderOrder[],
): Promise<Render[]> {
  const baseColor = scale(GREY.baseColor, PRINCIPLED_COLOR_SHARE);
  const look = { baseColor, roughness: GREY.roughness, sky: WHITE_SKY.color, suns: [SUN] };
  return runBlenderJob(
    bench,
    SCRIPT,
    { device: bench.tracer.device.kind, ...view, ...look, meshes, instances },
    orders,
  );
}
