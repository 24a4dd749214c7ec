import type { Display } from '../document/display';
import { fileExtension } from '../document/file-kinds';
import type { NativeTracer, View } from './addon';
import { writeAtomically } from '../disk/atomic-file';
import { encodeExr } from './exr-encoder';
import { filmOf } from './film-passes';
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

function exrOf(tracer: NativeTracer, view: View, display: number | Display): Uint8Array[] {
  const film = filmOf(tracer, view);
  if (typeof display !== 'number') addBackdrop(film, view.output, display);
  return encodeExr(film, view.width, view.height);
}

/**
 * Saves the film of the view that the tracer holds. A .png or .jpg is as displayed; an .exr is linear, premultiplied 32-bit
 * RGBA with no exposure. The film is read before this returns its promise, so tracing may go on at once.
 */
export async function saveImage(
  tracer: NativeTracer,
  view: View,
  path: string,
  display: number | Display,
): Promise<void> {
  switch (fileExtension(path)) {
    case 'png':
    case 'jpg':
    case 'jpeg':
      return writeAtomically(path, pictureFileOf(tracer, view, path, display));
    case 'exr':
      return writeAtomically(path, exrOf(tracer, view, display));
    default:
      throw new Error(`Cannot write ${path}: the name ${IMAGE_NAME_RULE}`);
  }
}
