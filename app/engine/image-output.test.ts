import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { decodeExr } from '../import/environment/decode-exr';
import { scratchFolder } from '../import/testing/tiny-files';
import { encodeExr } from './exr-encoder';
import { saveImage } from './image-output';

/** Flat at first and then noise, so that some blocks shrink and others do not. */
const valueAt = (index) => (index < 2000 ? 0.5 : Math.abs(Math.sin(index) * 1e4) % 1);

async function saved(name, width, height, tracer) {
  const path = join(scratchFolder().folder, name);
  await saveImage(tracer, { width, height }, path, 0);
  return readFileSync(path);
}

test.each([
  [1, 1],
  [31, 50],
  [900, 700],
])('a PNG of %d x %d holds the displayed bytes', async (width, height) => {
  const bytes = Buffer.alloc(4 * width * height).map((_, index) => 256 * valueAt(index));
  const image = PNG.sync.read(await saved('a.png', width, height, { readDisplay: (_, pixels) => pixels.set(bytes) }));
  expect([image.width, image.height, image.data.equals(bytes)]).toEqual([width, height, true]);
});

test("an EXR of several blocks holds the film's floats", () => {
  const film = new Float32Array(4 * 31 * 50).map((_, index) => (index % 4 === 3 ? 1 : valueAt(index)));
  expect(decodeExr(Buffer.concat(encodeExr(film.slice(), 31, 50))).texels).toEqual(film);
});
