// Denoises a film with Open Image Denoise, in a process of low priority.
import type { View } from './addon';
import { GUIDE_ONE, type Guides } from './denoise-guides';
import { runDenoiser, type DenoiseJob, type DenoiseOptions } from './denoise-program';

export { hasDenoiser, NO_DENOISER, type DenoiseOptions } from './denoise-program';

export interface NoisyImage {
  view: Pick<View, 'width' | 'height' | 'ground'>;
  /** As `readFilm` gives it. */
  film: Float32Array;
  guides: Guides;
}

/** A larger image goes through in bands, which keeps the program under 2.5 GB. */
const BAND_PIXELS = 2 ** 24;
/** The network sees 115 pixels to each side, and halves the image four times, so bands must start on multiples of 16. */
const [OVERLAP_ROWS, ALIGNMENT_ROWS] = [128, 16];

const [SURVEY_RUNS, RUN_PIXELS] = [2048, 32];
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const MIDDLE_GREY = 0.18;
/** A subject that is far brighter than the rest of the image is brought down to this. */
const BRIGHTEST = { quantile: 0.98, level: 8 };
/** Edges alone leave fewer pixels than this partly covered. More come from glass, blur or blending, and are noisy. */
const EDGE_SHARE = 0.03;
/** The network does not keep a flat 0 or 1 exactly. */
const SNAP = { clear: 0.01, opaque: 0.95 };

/** Looks at runs of pixels all over the image. The gain brings its light to where the network knows it. */
function survey(film: Float32Array): { gain: number; partialShare: number } {
  const stride = 4 * Math.max(RUN_PIXELS, Math.ceil(film.length / 4 / SURVEY_RUNS));
  const levels: number[] = [];
  let [seen, partial] = [0, 0];
  for (let index = 0; index * stride < film.length; index++) {
    // Even steps could all fall in one column.
    const start = index * stride + 4 * Math.floor(((index * GOLDEN_RATIO) % 1) * (stride / 4 - RUN_PIXELS));
    const run = film.subarray(start, start + 4 * RUN_PIXELS);
    let light = 0;
    for (let at = 0; at < run.length; at += 4, seen++) {
      light += Math.max(run[at], run[at + 1], run[at + 2]);
      if (run[at + 3] > 0 && run[at + 3] < 1) partial++;
    }
    if (light > 0) levels.push((4 * light) / run.length);
  }
  if (levels.length === 0) return { gain: 1, partialShare: partial / seen };
  levels.sort((a, b) => a - b);
  const bright = levels[Math.floor(levels.length * BRIGHTEST.quantile)];
  const gain = Math.min(MIDDLE_GREY / levels[levels.length >> 1], BRIGHTEST.level / bright);
  return { gain, partialShare: partial / seen };
}

interface Plane {
  read: DenoiseJob['inputs'][number];
  write(pixel: number, rgb: Float32Array, at: number): void;
}

function lightPlane(film: Float32Array, result: Float32Array, gain: number, keepsAlpha: boolean): Plane {
  return {
    read(firstPixel, rgb) {
      for (let to = 0, from = 4 * firstPixel; to < rgb.length; from++) if (from % 4 < 3) rgb[to++] = gain * film[from];
    },
    write(pixel, rgb, at) {
      const to = 4 * pixel;
      if (keepsAlpha) result[to + 3] = film[to + 3];
      // Light must not spread to where there is nothing.
      const isEmpty = result[to + 3] === 0 && film[to] + film[to + 1] + film[to + 2] === 0;
      for (let channel = 0; channel < 3; channel++) result[to + channel] = isEmpty ? 0 : rgb[at + channel] / gain;
    },
  };
}

/** The network gets 1 - alpha, as the light of a white backdrop, since it is trained on light. */
function coveragePlane({ film, guides: { albedo, normal } }: NoisyImage, result: Float32Array): Plane {
  // The ground has no guides. In its deepest shadow a pixel is opaque only by chance.
  const hasGuides = (at: number): boolean => albedo[at] !== 0 || normal[at] !== 0;
  const isSubject = (pixel: number): boolean => [0, 1, 2].some((axis) => hasGuides(3 * pixel + axis));
  return {
    read(firstPixel, rgb) {
      for (let to = 0, from = 4 * firstPixel + 3; to < rgb.length; from += 4) rgb.fill(1 - film[from], to, (to += 3));
    },
    write(pixel, rgb, at) {
      const alpha = Math.max(0, 1 - rgb[at + 1] / (1 - SNAP.clear));
      result[4 * pixel + 3] = film[4 * pixel + 3] === 1 && alpha > SNAP.opaque && isSubject(pixel) ? 1 : alpha;
    },
  };
}

async function filter({ view, guides }: NoisyImage, plane: Plane, options: DenoiseOptions, bandPixels: number) {
  const { width, height } = view;
  const guideReaders = [guides.albedo, guides.normal].map((guide): Plane['read'] => (firstPixel, rgb) => {
    for (let to = 0; to < rgb.length; to++) rgb[to] = guide[3 * firstPixel + to] / GUIDE_ONE;
  });
  const bandRows = ALIGNMENT_ROWS * Math.ceil(bandPixels / width / ALIGNMENT_ROWS);
  for (let top = 0; top < height; top += bandRows) {
    const [firstRow, endRow] = [Math.max(top - OVERLAP_ROWS, 0), Math.min(top + bandRows + OVERLAP_ROWS, height)];
    const offset = firstRow * width;
    const job: DenoiseJob = {
      width,
      height: endRow - firstRow,
      inputs: [plane.read, ...guideReaders].map((read) => (firstPixel, rgb) => read(offset + firstPixel, rgb)),
      take(firstPixel, rgb) {
        for (let at = 0, pixel = offset + firstPixel; at < rgb.length; at += 3, pixel++) {
          if (pixel >= top * width && pixel < (top + bandRows) * width) plane.write(pixel, rgb, at);
        }
      },
    };
    await runDenoiser(job, options);
  }
}

/**
 * Returns a new image like `film`, which must not change meanwhile. On one machine, the same input gives the same bits.
 * It rejects with words fit to show, such as NO_DENOISER. `NativeTracer.develop` turns the result into a picture.
 */
export async function denoise(
  image: NoisyImage,
  options: DenoiseOptions,
  bandPixels = BAND_PIXELS,
): Promise<Float32Array> {
  const { film, view } = image;
  const { gain, partialShare } = survey(film);
  const result = new Float32Array(film.length);
  const keepsAlpha = partialShare <= (view.ground ? 0 : EDGE_SHARE);
  if (!keepsAlpha) await filter(image, coveragePlane(image, result), options, bandPixels);
  await filter(image, lightPlane(film, result, gain, keepsAlpha), options, bandPixels);
  return result;
}
