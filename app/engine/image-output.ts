import type { Display } from '../document/display';
import type { NativeTracer, View } from './addon';
import { writeAtomically } from '../disk/atomic-file';
import { encodePicture } from './picture-file';

export const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'exr'] as const;
export const IMAGE_NAME_RULE = 'must end in .png, .jpg or .exr';

/** As displayed, in the format that `path` names. */
export function pictureFileOf(tracer: NativeTracer, { width, height }: View, path: string, display: number | Display) {
  const pixels = new Uint8Array(width * height * 4);
  tracer.readDisplay(display, pixels);
  return encodePicture(path, pixels, width, height);
}

/** An EXR has no view transform, so its backdrop is a radiance. Only light that the camera sees directly takes it. */
export function addBackdrop(film: Float32Array, output: View['output'], { backdrop }: Display): Float32Array {
  if (!backdrop || (output !== 'beauty' && output !== 'emission')) return film;
  for (let at = 0; at < film.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) film[at + channel] += (1 - film[at + 3]) * backdrop[channel];
    film[at + 3] = 1;
  }
  return film;
}

/** Saves the film as displayed, to a .png or a .jpg. `captureExport` also denoises, and writes EXR. */
export function saveImage(tracer: NativeTracer, view: View, path: string, display: number | Display): Promise<void> {
  return writeAtomically(path, pictureFileOf(tracer, view, path, display));
}
