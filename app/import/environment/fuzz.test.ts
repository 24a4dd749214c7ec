import { test } from 'vitest';
import { fuzz } from '../testing/fuzz';
import { exr, exrFixture, radiance } from '../testing/tiny-images';
import { decodeExr } from './decode-exr';
import { decodeRadiance } from './decode-radiance';

test.each(['rle', 'zip', 'piz', 'pxr24', 'b44a', 'dwaa', 'tiled', 'chroma'])('OpenEXR: %s', (name) =>
  fuzz(exrFixture(name), decodeExr),
);

test('OpenEXR in several parts', () => fuzz(exr([{ Z: 9 }, { B: 3, G: 2, R: 1 }]), decodeExr));

test('Radiance', () => {
  const channelRuns = [2, 2, 0, 8, 8, 0, 16, 32, 48, 64, 80, 96, 112, 136, 64, 136, 0, 136, 132];
  const pixelRuns = [9, 8, 7, 130, 1, 1, 1, 7];
  return fuzz(radiance('-Y 2 +X 8', [...channelRuns, ...pixelRuns], 'EXPOSURE=2'), decodeRadiance);
});
