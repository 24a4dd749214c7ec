// Small strands and volumes, made for each test. Both are about as large as the balls.
import { hairFile } from '../../app/import/testing/tiny-hair';
import { tinyVdb } from '../../app/import/volume/tiny-vdb';
import { write } from './files';

/** A brush of uncoloured strands that spread from a patch, with gaps between them. */
export function writeBrush(path, count = 150) {
  const strands = Array.from({ length: count }, (_, at) => {
    const [radius, angle] = [Math.sqrt((at + 0.5) / count), at * Math.PI * (3 - Math.sqrt(5))];
    return [0, 0.5, 1, 1.5, 2].flatMap((height) => {
      const out = radius * (0.5 + height ** 2 / 8);
      return [out * Math.cos(angle), out * Math.sin(angle), height];
    });
  });
  return write(path, hairFile({ strands, defaults: [0.01, 0, 1, 1, 1] }));
}

/** A ball of smoke that is hottest in the middle. */
export function writeFireball(path, thickness = 2) {
  const side = 12;
  const values = Array.from({ length: side ** 3 }, (_, index) => {
    const at = [1, side, side ** 2].map((stride) => Math.floor(index / stride) % side);
    return { at, value: 1 - Math.hypot(...at.map((step) => (2 * step + 1) / side - 1)) };
  }).filter(({ value }) => value > 0);
  const transform = [0.2, 0, 0, 0, 0, 0.2, 0, 0, 0, 0, 0.2, 0];
  const density = values.map(({ at }) => ({ at, value: thickness }));
  return write(
    path,
    tinyVdb([
      { name: 'density', values: density, transform },
      { name: 'temperature', values, transform },
    ]),
  );
}
