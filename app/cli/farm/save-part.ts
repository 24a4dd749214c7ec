import type { NativeTracer } from '../../engine/addon';
import { encodeExr } from '../../engine/exr-encoder';
import { idLists, traceLayers } from '../../engine/exr-layers';
import { runSteps, type Output, type Steps } from '../../engine/film-passes';
import { packSums, restoreSums, skipToSample } from '../../engine/film-sums';
import { pictureOf } from '../../engine/image-export';
import { addBackdrop } from '../../engine/image-output';
import { namedRange, type Range } from '../options/range-options';
import { withActivity } from '../progress-bar';
import type { RenderFlags } from '../render/flags';
import { showsSampleCounts } from '../render/outputs';
import type { TracedImage } from '../render/save';
import { jobOf, passesOf } from './job';
import { PART_ATTRIBUTE, writePart, type PackedFilm } from './part-file';

/**
 * The tracer holds the sums of `range`. This traces the same samples of each layer and guide, and saves all the sums
 * behind an EXR of the part's own means. Denoising is left to the merge.
 */
export async function savePart(
  tracer: NativeTracer,
  image: TracedImage,
  range: Range,
  flags: RenderFlags,
): Promise<{ denoised: false }> {
  const { shot, display, pass } = image;
  const { view, scene } = shot;
  const lists = idLists(scene, [view.output, ...(flags.layers ?? [])]);
  const job = jobOf(image, lists, flags);
  const passes = passesOf(job, range);
  const packed = new Map<Output, PackedFilm>();

  function* pack(output: Output): Steps<void> {
    packed.set(output, {
      unitsPerRadiance: tracer.filmState().unitsPerRadiance,
      pieces: yield* packSums(tracer, view),
    });
  }
  /** The film has counted the samples that were skipped. */
  function* showMeans(output: Output): Steps<void> {
    if (range.first === 0) return;
    const { unitsPerRadiance, pieces } = packed.get(output)!;
    yield* restoreSums(tracer, view, {
      samples: passes.get(output)!,
      unitsPerRadiance,
      piecesAt: (at) => [pieces[at]],
    });
  }
  function* traceShare(output: Output): Steps<void> {
    skipToSample(tracer, view, range.first);
    const request = { budgetMs: pass.budgetMs, sampleLimit: range.first + passes.get(output)! };
    while (!tracer.launch(request).done) yield;
    yield* pack(output);
  }
  function* fill(output: Output): Steps<void> {
    yield* traceShare(output);
    yield* showMeans(output);
  }
  function* capture(): Steps<Uint8Array[]> {
    yield* pack(view.output);
    yield* showMeans(view.output);
    const picture = addBackdrop(pictureOf(tracer, view, showsSampleCounts(flags.aov)), view.output, display);
    const layers = job.layers.filter((layer) => layer === 'sampleCount' || passes.has(layer));
    const channels = yield* traceLayers(tracer, view, layers, { ...pass, display, fill });
    for (const output of passes.keys()) {
      if (packed.has(output)) continue;
      tracer.setView({ ...view, output });
      yield* traceShare(output);
    }
    const label = { [PART_ATTRIBUTE]: [`${namedRange('sample', range)} of ${job.spp}`] };
    return encodeExr(picture, view.width, view.height, { channels, lists: { ...label, ...lists } });
  }

  const exr = await withActivity(passes.size > 1 ? 'Tracing layers and guides' : 'Saving', () => runSteps(capture()));
  await writePart(flags.out, exr, packed, {
    ...{ job, range, device: tracer.device.kind, exposureStops: display.exposureStops },
    lists: range.first === 0 ? lists : undefined,
  });
  return { denoised: false };
}
