import { join } from 'node:path';
import { writeAtomically } from '../../disk/atomic-file';
import type { NativeTracer, View } from '../../engine/addon';
import { traceGuides, type Guides } from '../../engine/denoise-guides';
import { denoise } from '../../engine/denoiser';
import { runSteps } from '../../engine/film-passes';
import { LONG_LAUNCH_MS } from '../../engine/launch-budget';
import { encodePicture } from '../../engine/picture-file';
import { mean } from '../bench-quality/image-error';
import type { Bench } from '../bench-quality/timed-film';
import { INSTALL_DIRECTORY } from '../install-directory';

/** One set of guides is grainy where things blur or are thin, and the denoiser would keep that as detail. */
const GUIDE_SETS = 6;

async function steadyGuides(tracer: NativeTracer, view: View): Promise<Guides> {
  const sets: Guides[] = [];
  const request = { samples: Infinity, budgetMs: LONG_LAUNCH_MS };
  for (let seed = 0; seed < GUIDE_SETS; seed++)
    sets.push(await runSteps(traceGuides(tracer, { ...view, seed }, request)));
  const meanOf = (name: keyof Guides): Int16Array =>
    sets[0][name].map((_, at) => mean(sets.map((set) => set[name][at])));
  return { albedo: meanOf('albedo'), normal: meanOf('normal') };
}

/**
 * Saves each film as NAME.png, all denoised and developed alike, since Debian's Cycles has no denoiser. The tracer must
 * hold their scene, from which the guides come.
 */
export async function savePictures(
  { tracer, signal }: Bench,
  view: View,
  folder: string,
  films: Record<string, Float32Array>,
): Promise<void> {
  const guides = await steadyGuides(tracer, view);
  tracer.setView(view);
  for (const [name, film] of Object.entries(films)) {
    const [path, pixels] = [join(folder, `${name}.png`), new Uint8Array(film.length)];
    const clean = await denoise({ view, film, guides }, { folder: INSTALL_DIRECTORY, signal });
    tracer.develop({ exposureStops: 0 }, clean, pixels);
    await writeAtomically(path, encodePicture(path, pixels, view.width, view.height));
  }
}
