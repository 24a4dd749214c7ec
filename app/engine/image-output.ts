import { randomUUID } from 'node:crypto';
import { realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { PNG } from 'pngjs';
import { fileExtension } from '../document/file-kinds';
import type { NativeTracer, View } from './addon';
import { encodeExr } from './exr-encoder';

export const IMAGE_EXTENSIONS = ['png', 'exr'] as const;

function pngOf(tracer: NativeTracer, { width, height }: View, exposureStops: number): Uint8Array[] {
  const png = new PNG({ width, height });
  tracer.readDisplay(exposureStops, png.data);
  return [PNG.sync.write(png)];
}

function exrOf(tracer: NativeTracer, { width, height }: View): Uint8Array[] {
  const film = new Float32Array(width * height * 4);
  tracer.readFilm(film);
  return encodeExr(film, width, height);
}

/** `path` ends up either whole or as it was. A symbolic link is written through, not replaced. */
export async function writeAtomically(path: string, pieces: (Uint8Array | string)[]): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const partial = join(dirname(target), `.${randomUUID()}.partial`);
  try {
    await writeFile(partial, pieces);
    await rename(partial, target);
  } catch (cause) {
    await rm(partial, { force: true }).catch(() => undefined);
    const { errno = 0, message } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`, { cause });
  }
}

/**
 * Saves the film of the view that the tracer holds. A .png is as displayed; an .exr is linear, premultiplied 32-bit
 * RGBA with no exposure. The film is read before this returns its promise, so tracing may go on at once.
 */
export async function saveImage(tracer: NativeTracer, view: View, path: string, exposureStops: number): Promise<void> {
  switch (fileExtension(path)) {
    case 'png':
      return writeAtomically(path, pngOf(tracer, view, exposureStops));
    case 'exr':
      return writeAtomically(path, exrOf(tracer, view));
    default:
      throw new Error(`Cannot write ${path}: the name must end in .png or .exr`);
  }
}
