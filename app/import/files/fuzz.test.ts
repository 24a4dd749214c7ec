import { zipSync } from 'fflate';
import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { TinyGltf } from '../testing/tiny-gltf';

test.each([0, 6])('a damaged archive of level %i is refused in words', (level) =>
  fuzzImport('a.zip', zipSync({ 'kit/a.glb': new TinyGltf().glb() }, { level, mtime: '2020-01-01' })),
);
