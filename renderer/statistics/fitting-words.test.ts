import { expect, test } from 'vitest';
import { explanationOf, gainOf, variantOf } from './fitting-words';

const SHADE = { name: 'shade', state: 'tuned', build: 'specialised', blockThreads: 64, gain: 0.214 };

test('says which variant runs and what it gains', () => {
  expect([gainOf(SHADE), variantOf(SHADE)]).toEqual(['21% faster', 'specialised, blocks of 64']);
  expect(gainOf({ ...SHADE, gain: 0 })).toBe('Default is best');
  expect(gainOf({ ...SHADE, state: 'measuring', gain: null })).toBe('Measuring…');
  const fitting = { features: ['suns', 'sheen'], problem: null, kernels: [SHADE] };
  expect(explanationOf(fitting)).toMatch(/^Shading is compiled for what the scene uses: suns, sheen\./);
});

test('says why there is none', () => {
  const kernels = [{ ...SHADE, build: 'precompiled' }];
  expect(explanationOf({ features: [], problem: 'NVRTC 13.0 is not installed', kernels })).toMatch(
    /^NVRTC 13.0 is not installed, so the precompiled kernels run\./,
  );
});
