import { writeAtomically } from '../../disk/atomic-file';
import type { Display } from '../../document/display';
import type { NativeTracer } from '../../engine/addon';
import { chromeTrace } from '../../engine/chrome-trace';
import { runSteps, type PassRequest } from '../../engine/film-passes';
import { captureExport } from '../../engine/image-export';
import { INSTALL_DIRECTORY } from '../install-directory';
import { countOf, namedRange } from '../options/range-options';
import { printNote, printWarning } from '../output';
import { withActivity } from '../progress-bar';
import { describeResult } from '../render-notes';
import type { RenderFlags } from './flags';
import { denoisingOf, isDenoised, showsSampleCounts } from './outputs';
import type { Shot } from './shot';

/** The tracer holds its film, which is finished. */
export interface TracedImage {
  shot: Shot;
  display: Display;
  pass: PassRequest;
}

/** It uses the film up. */
export async function saveWholeImage(
  tracer: NativeTracer,
  { shot: { scene, view }, display, pass }: TracedImage,
  flags: RenderFlags,
): Promise<{ denoised: boolean }> {
  const { out: path, layers, aov } = flags;
  const denoise = isDenoised(denoisingOf(flags), path);
  const capture = captureExport(tracer, {
    ...{ path, view, scene, layers, ...pass, discardFilm: true, onWarning: printWarning },
    display: { ...display, sampleCounts: showsSampleCounts(aov) },
    denoiser: denoise ? { folder: INSTALL_DIRECTORY } : undefined,
  });
  const write = await withActivity(layers ? 'Tracing layers' : 'Tracing guides', () => runSteps(capture));
  return withActivity(denoise ? 'Denoising' : 'Saving', write);
}

/** Runs `save`, and then writes what was measured before it. */
export async function saveResults(
  tracer: NativeTracer,
  flags: RenderFlags,
  save: () => Promise<{ denoised: boolean }>,
): Promise<void> {
  const { out, size, spp, sampleRange, frame } = flags;
  // Guides and layers start both afresh.
  const stats = { ...tracer.stats(), ...(sampleRange && { samples: countOf(sampleRange) }) };
  const timeline = tracer.timeline();
  const startMs = performance.now();
  const { denoised } = await save();
  const savingSeconds = (performance.now() - startMs) / 1000;
  if (flags.stats !== undefined) {
    const all = { ...stats, denoised, savingSeconds, sampleRange, frame: frame?.number };
    await writeAtomically(flags.stats, [`${JSON.stringify(all, null, 2)}\n`]);
  }
  if (flags.trace !== undefined) await writeAtomically(flags.trace, [JSON.stringify(chromeTrace(stats, timeline))]);
  const denoising = denoised ? `, denoised in ${savingSeconds.toFixed(2)} s` : '';
  const part = sampleRange ? `, ${namedRange('sample', sampleRange)} of ${spp}` : '';
  printNote(describeResult(out, size, stats) + denoising + part);
}
