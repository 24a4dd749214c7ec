import { FloatType, Vector3 } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { expect, test } from 'vitest';
import { makeStudio } from './studio';

const { width, height, data } = new HDRLoader().setDataType(FloatType).parse(Uint8Array.from(makeStudio()).buffer);

/** The green radiance of a white diffuse surface under the studio. */
function whiteSurface(...facing) {
  const normal = new Vector3(...facing).normalize();
  const direction = new Vector3();
  let irradiance = 0;
  for (let row = 0; row < height; row++) {
    const polar = (Math.PI * (row + 0.5)) / height;
    const solidAngle = (2 * Math.PI ** 2 * Math.sin(polar)) / (width * height);
    for (let column = 0; column < width; column++) {
      const azimuth = 2 * Math.PI * ((column + 0.5) / width - 0.5);
      direction.set(Math.sin(polar) * Math.cos(azimuth), Math.cos(polar), Math.sin(polar) * Math.sin(azimuth));
      irradiance += data[4 * (row * width + column) + 1] * Math.max(0, direction.dot(normal)) * solidAngle;
    }
  }
  return irradiance / Math.PI;
}

test.each([
  ['up', [0, 1, 0]],
  ['the key light', [-0.3, 0.8, 0.7]],
  ['the default view', [0.6, 0.35, 1]],
])('white is bright but not burnt when it faces %s', (_, normal) => {
  const radiance = whiteSurface(...normal);
  expect(radiance).toBeGreaterThan(0.65);
  expect(radiance).toBeLessThan(1.25);
});

test('no upright side is left dark', () => {
  for (let eighth = 0; eighth < 8; eighth++) {
    const angle = (eighth * Math.PI) / 4;
    expect(whiteSurface(Math.cos(angle), 0, Math.sin(angle))).toBeGreaterThan(0.25);
  }
});
