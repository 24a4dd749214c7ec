import { expect, test } from 'vitest';
import { omit } from '../../document/fields';
import { TinyScene } from '../testing/round-trip';

const closeTo = (values) => values.map((value) => expect.closeTo(value, 9));
const SKIN = {
  ...{ baseColor: [1, 0.5, 0.5], subsurfaceColor: [0.5, 0.5, 0.25] },
  ...{ subsurface: 0.75, subsurfaceRadius: [0.03, 0.02, 0.01], scatterAnisotropy: 0.25 },
};

async function exported(values, textures = () => ({})) {
  const tiny = new TinyScene();
  tiny.place({ materials: [tiny.material({ ...values, textures: textures(tiny) })] });
  const { json, reopened, asOthersSeeIt } = await tiny.export();
  const [given, read] = [tiny.scene, reopened].map(({ materials }) => omit(materials[0], ['textures']));
  const nearly = ([name, value]) => [name, Array.isArray(value) ? closeTo(value) : value];
  expect([read, reopened.warnings]).toEqual([Object.fromEntries(Object.entries(given).map(nearly)), []]);
  return { written: json.materials[0], seen: (await asOthersSeeIt()).materials[0] };
}

test('what scatters under a surface is a solid with diffuse transmission to others', async () => {
  const { seen, written } = await exported(SKIN, (tiny) => ({ baseColor: tiny.slot({ colorSpace: 'srgb' }) }));
  expect(seen).toMatchObject({
    ...{ solid: true, diffuseTransmission: 0.75, subsurface: 1, scatterAnisotropy: 0.25 },
    ...{ subsurfaceColor: [0.5, 0.25, 0.125], subsurfaceRadius: closeTo(SKIN.subsurfaceRadius) },
  });
  const { multiscatterColorTexture } = written.extensions.KHR_materials_volume_scatter;
  expect(multiscatterColorTexture).toEqual(written.pbrMetallicRoughness.baseColorTexture);
});

test('cloudy glass keeps its density', async () => {
  const { seen } = await exported({ ...SKIN, subsurface: 0.5, solid: true, transmission: 1, absorption: [1, 2, 3] });
  expect(seen).toMatchObject({ subsurfaceColor: SKIN.subsurfaceColor, subsurfaceRadius: closeTo([0.06, 0.04, 0.02]) });
});

test('a thin wall of glass stays thin', async () => {
  expect((await exported({ ...SKIN, transmission: 0.5 })).seen.solid).toBeUndefined();
});

test('hair comes back, and others see its pigment', async () => {
  const values = { hair: true, melanin: 0.75, melaninRedness: 0.5, radialRoughness: 0.6, cuticleTilt: -0.1 };
  const [red, green, blue] = (await exported({ ...values, baseColor: [1, 1, 1] })).seen.baseColor;
  expect([red < 0.5, green < red, blue < green]).toEqual([true, true, true]);
});
