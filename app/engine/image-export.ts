// Saves an image with its denoising and its layers. The first part needs the film, and the second does not.
import { fileExtension } from '../document/file-kinds';
import { messageOf } from '../protocol/rpc';
import type { DisplayRequest, NativeTracer, View } from './addon';
import { writeAtomically } from '../disk/atomic-file';
import { mostGuideSamples, traceGuides, type GuidedScene, type Guides } from './denoise-guides';
import { denoise, hasDenoiser, NO_DENOISER, type DenoiseOptions, type NoisyImage } from './denoiser';
import { encodeExr, type ExrExtras } from './exr-encoder';
import { idLists, sampleCountsOf, traceLayers, type ExrLayer, type NamedScene } from './exr-layers';
import { filmOf, isLightOutput, withFilmAside, type PassRequest, type Steps } from './film-passes';
import { addBackdrop, IMAGE_EXTENSIONS, IMAGE_NAME_RULE, pictureFileOf } from './image-output';
import { encodePicture } from './picture-file';

export interface ExportRequest extends PassRequest {
  /** A .png, a .jpg or an .exr. */
  path: string;
  /** The tracer holds its film, settled. */
  view: View;
  /** An EXR takes only `backdrop` and `sampleCounts`. */
  display: DisplayRequest;
  scene: (NamedScene & GuidedScene) | null;
  /** Only an EXR has them. */
  layers?: ExrLayer[];
  /** The names that ids stand for, where there is no scene to give them. */
  lists?: ExrExtras['lists'];
  /** Without it, and for data, the image is saved as traced. Layers always are. */
  denoiser?: DenoiseOptions;
  /** Those of this view, if they have been traced already. */
  guides?: Guides;
  /** Saves 32 bytes a pixel of host memory, and may leave the film empty. */
  discardFilm?: boolean;
  /** The denoiser is missing or has failed, so the image is saved as traced. */
  onWarning: (text: string) => void;
}

/**
 * Denoises, encodes and writes. Tracing may go on meanwhile, but a denoised PNG is developed by the tracer, whose view
 * must then still have the same size and output.
 */
export type ExportWriter = () => Promise<{ denoised: boolean }>;

const NOT_DENOISED = 'The image is saved as it was traced.';

function usableDenoiser({ denoiser, view, display, onWarning }: ExportRequest): DenoiseOptions | null {
  if (!denoiser || !isLightOutput(view.output) || display.sampleCounts) return null;
  if (hasDenoiser(denoiser.folder)) return denoiser;
  onWarning(`${NO_DENOISER} ${NOT_DENOISED}`);
  return null;
}

async function denoiseOrWarn(image: NoisyImage, options: DenoiseOptions, { onWarning }: ExportRequest) {
  try {
    return await denoise(image, options);
  } catch (error) {
    options.signal?.throwIfAborted();
    onWarning(`${messageOf(error)}. ${NOT_DENOISED}`);
    return image.film;
  }
}

/** The film, or its sample counts as a grey image. */
export function pictureOf(tracer: NativeTracer, view: View, sampleCounts = false): Float32Array {
  if (!sampleCounts) return filmOf(tracer, view);
  const film = new Float32Array(4 * view.width * view.height).fill(1);
  sampleCountsOf(tracer, view).forEach((count, pixel) => film.fill(count, 4 * pixel, 4 * pixel + 3));
  return film;
}

function* tracePasses(tracer: NativeTracer, request: ExportRequest, layers: ExrLayer[], tracesGuides: boolean) {
  const { view, scene, budgetMs, fill, discardFilm } = request;
  function* passes() {
    const channels = yield* traceLayers(tracer, view, layers, request);
    if (!tracesGuides) return { channels, guides: request.guides };
    const samples = Math.min(request.samples, mostGuideSamples(scene, view));
    return { channels, guides: yield* traceGuides(tracer, view, { samples, budgetMs, fill }) };
  }
  if (!tracesGuides && layers.every((layer) => layer === 'sampleCount')) return yield* passes();
  if (!discardFilm) return yield* withFilmAside(tracer, view, passes());
  const traced = yield* passes();
  tracer.setView(view);
  return traced;
}

/** Takes all that the file needs from the tracer, and returns the rest of the job. */
export function* captureExport(tracer: NativeTracer, request: ExportRequest): Steps<ExportWriter> {
  const { path, view, display, scene } = request;
  const { width, height, output } = view;
  const format = IMAGE_EXTENSIONS.find((extension) => extension === fileExtension(path));
  if (!format) throw new Error(`Cannot write ${path}: the name ${IMAGE_NAME_RULE}`);
  const denoiser = usableDenoiser(request);
  if (format !== 'exr' && !denoiser) {
    const pieces = pictureFileOf(tracer, view, path, display);
    return () => writeAtomically(path, pieces).then(() => ({ denoised: false }));
  }
  const film = pictureOf(tracer, view, display.sampleCounts);
  const layers = format === 'exr' ? (request.layers ?? []) : [];
  const { channels, guides } = yield* tracePasses(tracer, request, layers, denoiser !== null && !request.guides);

  return async () => {
    const picture = denoiser && guides ? await denoiseOrWarn({ view, film, guides }, denoiser, request) : film;
    if (format !== 'exr') {
      const pixels = new Uint8Array(picture.length);
      tracer.develop(display, picture, pixels);
      await writeAtomically(path, encodePicture(path, pixels, width, height));
    } else {
      const extras = { channels, lists: request.lists ?? idLists(scene, [output, ...layers]) };
      await writeAtomically(path, encodeExr(addBackdrop(picture, output, display), width, height, extras));
    }
    return { denoised: picture !== film };
  };
}
