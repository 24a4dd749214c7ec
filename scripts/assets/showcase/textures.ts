// Procedural images. u and v run from 0 to 1, and v = 0 is the top row.
import sharp, { type Sharp } from 'sharp';
import { Color, MathUtils, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { seededRandom } from '../random';

const perlin = new ImprovedNoise();

function fractalNoise(x: number, y: number, slice: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) {
    sum += perlin.noise(x * 2 ** octave, y * 2 ** octave, slice + 7.3 * octave) / 2 ** octave;
  }
  return sum;
}

export function paint(size: number, encodedRgb: (u: number, v: number) => number[]): Sharp {
  const bytes = new Uint8ClampedArray(size * size * 3);
  for (let pixel = 0; pixel < size * size; pixel++) {
    const rgb = encodedRgb(((pixel % size) + 0.5) / size, (Math.floor(pixel / size) + 0.5) / size);
    rgb.forEach((value, channel) => (bytes[3 * pixel + channel] = 255 * value));
  }
  return sharp(bytes, { raw: { width: size, height: size, channels: 3 } });
}

/** `height` is in the units of u and v. Green points up the image, as glTF asks. */
function normalMap(size: number, height: (u: number, v: number) => number): Promise<Buffer> {
  const step = 0.5 / size;
  const encodedNormal = (u: number, v: number) =>
    new Vector3(height(u - step, v) - height(u + step, v), height(u, v + step) - height(u, v - step), 2 * step)
      .normalize()
      .multiplyScalar(0.5)
      .addScalar(0.5)
      .toArray();
  return paint(size, encodedNormal).png({ compressionLevel: 9 }).toBuffer();
}

/** The slow ripple of a poured glaze. A PNG. */
export function glazeNormals(): Promise<Buffer> {
  return normalMap(128, (u, v) => 0.035 * fractalNoise(1.7 * u, 1.7 * v, 0.4, 3));
}

/** Overlapping hammer dents, which tile. A PNG. */
export function hammeredNormals(): Promise<Buffer> {
  const cells = 8;
  const random = seededRandom(11);
  const dents = Array.from({ length: cells * cells }, (_, cell) => ({
    u: ((cell % cells) + 0.8 * random()) / cells,
    v: (Math.floor(cell / cells) + 0.8 * random()) / cells,
  }));
  const wrapped = (offset: number) => offset - Math.round(offset);
  return normalMap(256, (u, v) =>
    Math.min(...dents.map((dent) => 0.9 * (wrapped(u - dent.u) ** 2 + wrapped(v - dent.v) ** 2))),
  );
}

/** Black marble with pale veins, as a base colour. A JPEG. */
export function marbleColors(): Promise<Buffer> {
  const [dark, cloud, vein] = ['#14171b', '#262b31', '#9a9484'].map((hex) => new Color(hex));
  const srgb = (u: number, v: number) => {
    const bend = fractalNoise(4 * u, 4 * v, 1.7, 6);
    const nearVein = (phase: number, sharpness: number) => Math.exp(-sharpness * Math.abs(Math.sin(Math.PI * phase)));
    const veins = nearVein(5 * u + 3 * v + 1.1 * bend, 26) + 0.35 * nearVein(9 * u - 11 * v + 2.4 * bend, 18);
    const patches = MathUtils.smoothstep(fractalNoise(5 * u, 5 * v, 9.2, 2), -0.35, 0.6);
    const stone = dark.clone().lerp(cloud, MathUtils.smoothstep(bend, -0.6, 0.8));
    return stone
      .lerp(vein, 0.6 * veins * patches)
      .convertLinearToSRGB()
      .toArray();
  };
  return paint(1024, srgb).jpeg({ quality: 90 }).toBuffer();
}

/** A ribbed glass globe lit from within, for a sphere's coordinates: white-hot at the waist, amber at the poles. A PNG. */
export function lampGlow(): Promise<Buffer> {
  const ribs = 22;
  const [amber, hot] = [new Color(0.16, 0.055, 0.01), new Color(1, 0.72, 0.33)];
  const srgb = (u: number, v: number) => {
    const rib = 0.45 + 0.55 * Math.abs(Math.sin(Math.PI * ribs * (u + 0.16 * v)));
    return new Color()
      .lerpColors(amber, hot, (Math.sin(Math.PI * v) * rib) ** 4)
      .convertLinearToSRGB()
      .toArray();
  };
  return paint(256, srgb).png({ compressionLevel: 9 }).toBuffer();
}
