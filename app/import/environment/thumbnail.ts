import { greyOf, linearToSrgb } from '../../document/color';
import type { Image } from '../cache-layout';
import { readEnvironmentMap } from '../cache-reader';
import { stampOf } from '../files/stamps';
import { importEnvironment } from '../import-environment';
import type { ImportOptions } from '../import-options';
import { SceneCache } from '../scene-cache';

const [WIDTH, HEIGHT] = [128, 64];
/** Along each side of a pixel. */
const TAPS = 4;

function shrunk({ width, height, texels }: Image<Float32Array>): Float32Array {
  const small = new Float32Array(4 * WIDTH * HEIGHT);
  for (let y = 0; y < HEIGHT * TAPS; y++) {
    for (let x = 0; x < WIDTH * TAPS; x++) {
      const from = Math.floor((y * height) / HEIGHT / TAPS) * width + Math.floor((x * width) / WIDTH / TAPS);
      const to = Math.floor(y / TAPS) * WIDTH + Math.floor(x / TAPS);
      for (const channel of [0, 1, 2]) small[4 * to + channel] += texels[4 * from + channel] / TAPS ** 2;
    }
  }
  return small;
}

/** Exposed for what most of it shows, whatever its sun. */
function developed(linear: Float32Array): Uint8Array {
  const greys = Array.from({ length: WIDTH * HEIGHT }, (_, at) =>
    greyOf(linear[4 * at], linear[4 * at + 1], linear[4 * at + 2]),
  );
  const gain = 0.6 / (greys.sort((a, b) => a - b)[Math.floor(0.85 * greys.length)] || 1);
  return Uint8Array.from(linear, (value, at) => (at % 4 === 3 ? 255 : 255 * linearToSrgb(1 - Math.exp(-gain * value))));
}

/** As sRGB bytes. It is remembered, so a large map is not read again for it. Throws ImportError. */
export async function environmentThumbnail(path: string, options: ImportOptions = {}): Promise<Image> {
  const [cache, key] = [new SceneCache(options), `thumbnail:${path}`];
  let encoded = cache.recall<string>(key);
  if (!encoded) {
    const stamps = { files: { [path]: stampOf(path) }, folders: {}, sought: [] };
    encoded = Buffer.from(developed(shrunk(readEnvironmentMap(await importEnvironment(path, options))))).toString(
      'base64',
    );
    cache.remember(key, stamps, encoded, []);
  }
  return { width: WIDTH, height: HEIGHT, texels: new Uint8Array(Buffer.from(encoded, 'base64')) };
}
