import { join } from 'node:path';
import { writeAtomically } from '../../../disk/atomic-file';
import type { View } from '../../../engine/addon';
import { traceGuides } from '../../../engine/denoise-guides';
import { denoise } from '../../../engine/denoiser';
import { runSteps } from '../../../engine/film-passes';
import { LONG_LAUNCH_MS } from '../../../engine/launch-budget';
import { encodePicture } from '../../../engine/picture-file';
import { INSTALL_DIRECTORY } from '../../install-directory';
import type { Bench } from '../timed-film';

/**
 * Saves each film as NAME.png, all denoised and developed alike, since Debian's Cycles has no denoiser. The tracer must
 * hold their scene, from which the guides come.
 */
export async function savePictures(
  { tracer, signal }: Bench,
  view: View,
  guideSamples: number,
  folder: string,
  films: Record<string, Float32Array>,
): Promise<void> {
  const guides = await runSteps(traceGuides(tracer, view, { samples: guideSamples, budgetMs: LONG_LAUNCH_MS }));
  tracer.setView(view);
  for (const [name, film] of Object.entries(films)) {
    const [path, pixels] = [join(folder, `${name}.png`), new Uint8Array(film.length)];
    const clean = await denoise({ view, film, guides }, { folder: INSTALL_DIRECTORY, signal });
    tracer.develop({ exposureStops: 0 }, clean, pixels);
    await writeAtomically(path, encodePicture(path, pixels, view.width, view.height));
  }
}
