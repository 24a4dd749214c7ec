import type { Display } from '../../document/display';
import { fileExtension } from '../../document/file-kinds';
import type { NativeTracer } from '../../engine/addon';
import { writeAtomically } from '../../disk/atomic-file';
import { chromeTrace } from '../../engine/chrome-trace';
import { runSteps, type PassRequest } from '../../engine/film-passes';
import { captureExport } from '../../engine/image-export';
import { INSTALL_DIRECTORY } from '../install-directory';
import { printNote, printWarning } from '../output';
import { withActivity } from '../progress-bar';
import type { RenderFlags } from './flags';
import { describeResult } from '../render-notes';
import { AOVS } from './outputs';
import type { Shot } from './shot';

/** The film of `shot` is finished, and is used up. */
export async function saveResults(
  tracer: NativeTracer,
  { scene, view }: Shot,
  display: Display,
  pass: PassRequest,
  flags: RenderFlags,
): Promise<void> {
  const { out: path, layers, aov, reference, denoise = fileExtension(path) !== 'exr' && !aov && !reference } = flags;
  // Guides and layers start both afresh.
  const [stats, timeline] = [tracer.stats(), tracer.timeline()];
  const startMs = performance.now();
  const capture = captureExport(tracer, {
    ...{ path, view, scene, layers, ...pass, discardFilm: true, onWarning: printWarning },
    display: { ...display, sampleCounts: AOVS.get(aov ?? '') === 'sampleCount' },
    denoiser: denoise ? { folder: INSTALL_DIRECTORY } : undefined,
  });
  const write = await withActivity(layers ? 'Tracing layers' : 'Tracing guides', () => runSteps(capture));
  const { denoised } = await withActivity(denoise ? 'Denoising' : 'Saving', write);
  const savingSeconds = (performance.now() - startMs) / 1000;
  if (flags.stats !== undefined) {
    await writeAtomically(flags.stats, [`${JSON.stringify({ ...stats, denoised, savingSeconds }, null, 2)}\n`]);
  }
  if (flags.trace !== undefined) await writeAtomically(flags.trace, [JSON.stringify(chromeTrace(stats, timeline))]);
  printNote(describeResult(path, view, stats) + (denoised ? `, denoised in ${savingSeconds.toFixed(2)} s` : ''));
}
