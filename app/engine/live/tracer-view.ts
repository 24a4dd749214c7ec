import { isDeepStrictEqual } from 'node:util';
import { lookDisplay, lookView } from '../../document/look';
import { cropped } from '../../document/projection';
import type { LiveView } from '../../protocol/live-view';
import type { DisplayRequest, View } from '../addon';

/** The part of a live view that decides the film, at a fraction of its size. */
export function tracerView(live: LiveView, divisor = 1): View {
  const { camera, cameraMotion, width, height, bounces, output, look, bounds, region } = live;
  const pixelsOf = (side: number, share = 1) => Math.ceil(Math.max(Math.round(side * share), 1) / divisor);
  return {
    camera: region ? cropped(camera, width / height, region) : camera,
    ...(cameraMotion && { cameraMotion }),
    width: pixelsOf(width, region?.width),
    height: pixelsOf(height, region?.height),
    bounces,
    seed: 0,
    reference: false,
    output,
    ...lookView(look, { bounds }),
    previewFilter: look.denoise,
    roomForPixels: width * height,
  };
}

/** The part that decides how the film is shown. */
export function displayOf({ look, exposureStops, sampleCounts, falseColor }: LiveView): DisplayRequest {
  return { ...lookDisplay(look, exposureStops), sampleCounts, ...(falseColor && { falseColor }) };
}

/** The preview filter leaves the film alone, so switching it must not cost the samples. */
export function isSameFilm(a: View, b: View | null): boolean {
  return isDeepStrictEqual({ ...a, previewFilter: false }, { ...b, previewFilter: false });
}

/** Whether the user wants what this view shows denoised. */
export function wantsDenoising({ look, output, sampleCounts }: LiveView): boolean {
  return look.denoise && output === 'beauty' && !sampleCounts;
}
