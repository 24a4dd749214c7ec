import type { Display } from '../document/display';
import { fileExtension } from '../document/file-kinds';
import type { NativeTracer, View } from './addon';
import { writeAtomically } from './atomic-file';
import { encodeExr } from './exr-encoder';
import { encodePng } from './png-encoder';

export const IMAGE_EXTENSIONS = ['png', 'exr'] as const;

function pngOf(tracer: NativeTracer, { width, height }: View, display: number | Display): AsyncIterable<Uint8Array> {
  const pixels = new Uint8Array(width * height * 4);
  tracer.readDisplay(display, pixels);
  return encodePng(pixels, width, height);
}

function exrOf(tracer: NativeTracer, { width, height }: View): Uint8Array[] {
  const film = new Float32Array(width * height * 4);
  tracer.readFilm(film);
  return encodeExr(film, width, height);
}

/**
 * Saves the film of the view that the tracer holds. A .png is as displayed; an .exr is linear, premultiplied 32-bit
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
      return writeAtomically(path, pngOf(tracer, view, display));
    case 'exr':
      return writeAtomically(path, exrOf(tracer, view));
    default:
      throw new Error(`Cannot write ${path}: the name must end in .png or .exr`);
  }
}
