import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scale } from '../../document/vector-math';
import type { View } from '../../engine/addon';
import type { SceneContent } from '../../engine/scene-sync';
import { decodeExr } from '../../import/environment/decode-exr';
import { messageOf } from '../../protocol/rpc';
import { measureProcess } from '../bench-import/measure-process';
import { WHITE_SKY } from '../bench-limits/scene-parts';
import type { Bench, Render } from '../bench-quality/timed-film';
import { GREY, SUN } from './grey-shot';
import SCRIPT from './render-grey.py?raw';
import type { RenderOrder } from './speed-score';

/**
 * Cycles' Principled BSDF adds its gloss and its retro-reflection to the base colour, where glTF's shares the light
 * between them. With this much of the colour, Sponza is as bright in both to within 1%; with all of it, 21% brighter.
 */
const PRINCIPLED_COLOR_SHARE = 0.93;
const BLENDER_ARGS = ['--background', '--factory-startup', '--python-expr', SCRIPT, '--'];

/** Renders the grey shot with Cycles, on the kind of device that the bench has. Each time includes Cycles' set-up. */
export async function runBlender(
  { tracer, folder, signal }: Bench,
  { meshes, instances }: SceneContent,
  view: Omit<View, 'seed'>,
  orders: RenderOrder[],
): Promise<Render[]> {
  const renders = orders.map((order, index) => ({ ...order, image: join(folder, `cycles-${index}.exr`) }));
  const baseColor = scale(GREY.baseColor, PRINCIPLED_COLOR_SHARE);
  const look = { baseColor, roughness: GREY.roughness, sky: WHITE_SKY.color, sun: SUN };
  const job = join(folder, 'cycles.json');
  await writeFile(job, JSON.stringify({ device: tracer.device.kind, ...view, ...look, meshes, instances, renders }));
  try {
    const { output } = await measureProcess('blender', [...BLENDER_ARGS, job], { signal });
    const times = [...output.matchAll(/^render seconds: ([\d.]+)/gm)].map((match) => Number(match[1]));
    if (times.length !== renders.length) throw new Error('it did not finish its renders');
    return await Promise.all(
      renders.map(async ({ image, samples }, index) => ({
        film: decodeExr(await readFile(image)).texels,
        samples,
        seconds: times[index],
      })),
    );
  } catch (cause) {
    throw new Error(`Cycles cannot render the scene: ${messageOf(cause)}`, { cause });
  }
}
