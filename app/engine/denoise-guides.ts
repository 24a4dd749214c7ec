import type { Scene } from '../document/scene';
import type { NativeTracer, View } from './addon';
import { tracePass, type PassRequest, type Steps } from './film-passes';

/** What tells the denoiser detail from noise, as RGB in units of 1 / GUIDE_ONE. They last as long as the view does. */
export interface Guides {
  albedo: Int16Array;
  normal: Int16Array;
}

export const GUIDE_ONE = 32_767;
const STEP_PIXELS = 2 ** 18;
/** Enough for smooth edges. */
const PLAIN_GUIDE_SAMPLES = 16;
/** Past this, more hardly lower the denoised image's error. */
const GRAINY_GUIDE_SAMPLES = 128;

export type GuidedScene = Pick<Scene, 'meshes' | 'instances'>;

/**
 * Guides have as many samples as their image, up to this. With volumes, strands or motion, what a ray first meets is
 * down to chance over whole areas, and the denoiser would keep that grain as detail.
 */
export function mostGuideSamples(scene: GuidedScene | null, { cameraMotion }: View): number {
  const { meshes = [], instances = [] } = scene ?? {};
  const grainy = new Set(meshes.filter(({ volume, strands, poses }) => volume ?? strands ?? poses).map(({ id }) => id));
  const isGrainy = cameraMotion ?? instances.some(({ mesh, motion }) => motion ?? grainy.has(mesh));
  return isGrainy ? GRAINY_GUIDE_SAMPLES : PLAIN_GUIDE_SAMPLES;
}

function pack(rgba: Float32Array, rgb: Int16Array): void {
  for (let from = 0, to = 0; from < rgba.length; from++) {
    if (from % 4 < 3) rgb[to++] = Math.round(GUIDE_ONE * Math.max(-1, Math.min(rgba[from], 1)));
  }
}

/** It replaces the film. To keep that, step `withFilmAside(tracer, view, traceGuides(...))`. */
export function* traceGuides(tracer: NativeTracer, view: View, request: PassRequest): Steps<Guides> {
  const pixels = view.width * view.height;
  const film = new Float32Array(4 * pixels);
  function* guide(output: View['output']): Steps<Int16Array> {
    yield* tracePass(tracer, view, output, request);
    tracer.readFilm(film);
    const packed = new Int16Array(3 * pixels);
    for (let first = 0; first < pixels; first += STEP_PIXELS) {
      yield;
      pack(film.subarray(4 * first, 4 * (first + STEP_PIXELS)), packed.subarray(3 * first));
    }
    return packed;
  }
  return { albedo: yield* guide('albedoGuide'), normal: yield* guide('normalGuide') };
}
