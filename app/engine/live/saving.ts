import { fileExtension } from '../../document/file-kinds';
import type { Scene } from '../../document/scene';
import type { EngineCalls, SavedImage } from '../../protocol/child-calls';
import type { NativeTracer } from '../addon';
import { writeAtomically } from '../../disk/atomic-file';
import { encodeExr } from '../exr-encoder';
import { EXR_LAYERS } from '../exr-layers';
import { filmOf, type Steps } from '../film-passes';
import { captureExport, type ExportWriter } from '../image-export';
import { addBackdrop, IMAGE_EXTENSIONS } from '../image-output';
import { encodePicture } from '../picture-file';
import type { Warn } from './engine-events';
import type { LiveTracer } from './live-tracer';
import type { SettledFilm } from './trace-loop';
import { displayOf, wantsDenoising } from './tracer-view';

type SaveRequest = Parameters<EngineCalls['save']>[0];

interface Parts {
  live: LiveTracer;
  tracer: NativeTracer;
  scene: () => Scene;
  nativeFolder: string;
  warn: Warn;
}

/** Shares the live loop's denoising, so the file is what the window shows, and a finished image is written at once. */
function* captureDenoised({ live, tracer }: Parts, path: string, film: SettledFilm): Steps<ExportWriter> {
  const { view } = film.pass;
  const display = displayOf(film.live);
  const traced = filmOf(tracer, view);
  const outcome = yield* film.denoised();
  return async () => {
    const denoised = await outcome;
    const linear = denoised?.linear ?? traced;
    const pieces =
      fileExtension(path) !== 'exr'
        ? encodePicture(path, live.develop(view, display, linear), view.width, view.height)
        : encodeExr(addBackdrop(linear.slice(), view.output, display), view.width, view.height);
    await writeAtomically(path, pieces);
    return { denoised: denoised !== null };
  };
}

function capture(parts: Parts, { path, layers }: SaveRequest, film: SettledFilm): Steps<ExportWriter> {
  const { pass, live, budgetMs } = film;
  const isImage = IMAGE_EXTENSIONS.some((extension) => extension === fileExtension(path));
  if (wantsDenoising(live) && isImage && !layers) return captureDenoised(parts, path, film);
  if (layers) pass.leavesTheFilm();
  return captureExport(parts.tracer, {
    ...{ path, view: pass.view, display: displayOf(live), samples: pass.progress.samples, budgetMs },
    ...(layers && { layers: EXR_LAYERS }),
    ...(wantsDenoising(live) && { denoiser: { folder: parts.nativeFolder } }),
    scene: parts.scene(),
    onWarning: (text) => parts.warn('The image was not denoised', text),
  });
}

/** Waits for the image at full resolution, and writes it. The loop must be woken, and goes on during the writing. */
export function save(parts: Parts, request: SaveRequest): Promise<SavedImage> {
  return new Promise((resolve, refuse) => {
    parts.live.adjust(request.view);
    parts.live.whenSettled({
      kind: request.layers ? 'layers' : 'save',
      *read(film) {
        const { width, height } = film.pass.view;
        const { samples } = film.pass.progress;
        const write = yield* capture(parts, request, film);
        resolve(write().then(({ denoised }) => ({ width, height, samples, isDenoised: denoised })));
      },
      refuse,
    });
  });
}
