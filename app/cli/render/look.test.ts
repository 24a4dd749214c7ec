import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { hasDenoiser } from '../../engine/denoiser';
import { decodeExr } from '../../import/environment/decode-exr';
import { readChannels } from '../testing/read-channels';
import { HEAD_ON, workspace } from '../testing/workspace';

const MATTE = {
  pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0.5, 1], metallicFactor: 0, roughnessFactor: 0.75 },
  extensions: { KHR_materials_specular: { specularFactor: 0 } },
};
const LAMP_LIT = {
  materials: [{ name: 'Paper', ...MATTE }],
  extensions: { KHR_lights_punctual: { lights: [{ type: 'directional', intensity: 50_000 * Math.PI }] } },
  nodes: [{ name: 'Sheet', mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
};
/** The square fills the middle quarter of the picture. */
const FROM_AFAR = '--look-from=0,0,2 --look-at=0,0,0 --fov 90';
const MIDDLE = 8 * 16 + 8;

const pixelOf = (values, pixel) => [...values.subarray(4 * pixel, 4 * pixel + 4)];
const middleOf = (exr) => decodeExr(exr).texels[4 * MIDDLE];

test("the file's lights shine with --reference too, and can be scaled or left out", () => {
  const { render } = workspace(LAMP_LIT);
  expect(middleOf(render(`${HEAD_ON} --reference`)) / 50_000).toBeCloseTo(0.5, 2);
  expect(middleOf(render(`${HEAD_ON} --reference --file-light-multiplier 2e-5`))).toBeCloseTo(0.5, 2);
  expect(middleOf(render(`${HEAD_ON} --reference --no-file-lights --light sun:at=0,0,1:intensity=1`))).toBeCloseTo(
    0.5 / Math.PI,
    2,
  );
});

test('a colour shows behind a PNG as it was given, whatever the exposure, and linearly behind an EXR', () => {
  const { render } = workspace(LAMP_LIT);
  const { data } = PNG.sync.read(render(`${FROM_AFAR} --backdrop #3366cc --view-transform agx`, 'out.png'));
  expect(pixelOf(data, 0)).toEqual([0x33, 0x66, 0xcc, 255]);
  expect(data[4 * MIDDLE]).toSatisfy((grey) => grey > 120 && grey < 235);
  expect(pixelOf(decodeExr(render(`${FROM_AFAR} --backdrop 0.25,0.5,1`)).texels, 0)).toEqual([0.25, 0.5, 1, 1]);
});

test('an EXR holds every layer, and names its ids', () => {
  const { channels, lists } = readChannels(workspace(LAMP_LIT).render(`${FROM_AFAR} --layers all --env 1,1,1`));
  const at = (pixel) => Object.fromEntries(Object.entries(channels).map(([name, values]) => [name, values[pixel]]));
  const near = (value) => expect.closeTo(value, 2);
  expect(at(MIDDLE)).toMatchObject({
    ...{ A: 1, Z: near(2), 'basecolor.G': near(0.5), 'normal.Z': near(1), 'roughness.Y': near(0.75) },
    ...{ 'metalness.Y': 0, 'objectId.Y': 1, 'materialId.Y': 1, 'sampleCount.Y': 4, 'emission.R': 0 },
    'uv.U': expect.closeTo(0.56, 1),
  });
  expect(at(0)).toMatchObject({ Z: 0, 'objectId.Y': 0, 'emission.R': near(1), 'direct.R': 0 });
  const { R, ...parts } = at(MIDDLE);
  expect((parts['direct.R'] + parts['indirect.R']) / R).toBeCloseTo(1, 3);
  expect(lists).toEqual({ objectNames: ['Sheet'], materialNames: ['Paper'] });
});

test('a noise target ends a render early, and a checkpoint goes on to the same bits', () => {
  const { render } = workspace();
  const adaptive = `${FROM_AFAR} --size 48x48 --env 1,1,1 --noise-target 0.02 --layers sample-count`;
  const straight = render(`${adaptive} --spp 1000000`);
  const counts = readChannels(straight).channels['sampleCount.Y'];
  expect(Math.max(...counts)).toBeGreaterThan(Math.min(...counts));
  render(`${adaptive} --spp 20 --checkpoint saved`);
  expect(render(`${adaptive} --spp 1000000 --checkpoint saved`).equals(straight)).toBe(true);
});

test.runIf(hasDenoiser('out/cli'))('only a PNG is denoised unasked, and the statistics are of the lit image', () => {
  const { render, read } = workspace({ materials: [MATTE] });
  const statsOf = (flags, out) => (
    render(`${HEAD_ON} --stats a.json ${flags}`.trim(), out),
    JSON.parse(read('a.json'))
  );
  const [png, plain] = [statsOf('', 'out.png'), statsOf('', 'out.exr')];
  expect([png.denoised, plain.denoised, png.rays]).toEqual([true, false, plain.rays]);
  const spread = (exr) => {
    const greens = decodeExr(exr).texels.filter((_, at) => at % 4 === 1);
    return Math.max(...greens) - Math.min(...greens);
  };
  const noisy = spread(read('out.exr'));
  expect(spread(render(`${HEAD_ON} --denoise`))).toBeLessThan(noisy / 3);
});
