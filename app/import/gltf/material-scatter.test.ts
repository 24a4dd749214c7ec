import { expect, test } from 'vitest';
import { importJson } from '../testing/import-json';

const WAX = [0.9, 0.5, 0.25];
const VOLUME = { thicknessFactor: 1, attenuationDistance: 0.5, attenuationColor: [Math.exp(-1), Math.exp(-4), 1] };

async function read(scatter, others = {}, choices = {}) {
  const extensions = {
    KHR_materials_volume_scatter: scatter,
    KHR_materials_volume: VOLUME,
    KHR_materials_diffuse_transmission: { diffuseTransmissionFactor: 1 },
    ...others,
  };
  const json = { materials: [{ extensions }], extensionsUsed: Object.keys(extensions), textures: [{}] };
  const { materials, warnings } = await importJson(() => json, choices);
  return { ...materials[0], warnings };
}

test.each(['multiscatterColor', 'multiscatterColorFactor'])('a solid scatters its %s', async (name) => {
  expect(await read({ [name]: WAX, scatterAnisotropy: 0.5 })).toMatchObject({
    ...{ solid: true, subsurface: 1, subsurfaceColor: WAX, scatterAnisotropy: 0.5, warnings: [] },
    subsurfaceRadius: [expect.closeTo(1, 9), expect.closeTo(0.25, 9), 1e6],
  });
});

test('the radius follows the anisotropy as it is clamped, and the unit', async () => {
  const material = await read({ multiscatterColor: WAX, scatterAnisotropy: 1 }, {}, { unit: 'cm' });
  expect([material.scatterAnisotropy, material.subsurfaceRadius[0]]).toEqual([0.95, expect.closeTo(0.1, 9)]);
});

test.each([
  ['glass', { KHR_materials_diffuse_transmission: {}, KHR_materials_transmission: { transmissionFactor: 1 } }],
  [
    "a volume that gives no thickness, as in the draft's example",
    { KHR_materials_volume: { ...VOLUME, thicknessFactor: undefined } },
  ],
])('%s scatters', async (_, others) => {
  expect(await read({ multiscatterColor: WAX }, others)).toMatchObject({ solid: true, subsurface: 1, warnings: [] });
});

test.each([
  ['the default of black', {}, {}, 0],
  ['a clear volume', { multiscatterColor: WAX }, { KHR_materials_volume: { thicknessFactor: 1 } }, 0],
  ['a thin wall', { multiscatterColor: WAX }, { KHR_materials_volume: { ...VOLUME, thicknessFactor: 0 } }, 1],
  ['an opaque solid', { multiscatterColor: WAX }, { KHR_materials_diffuse_transmission: {} }, 1],
])('%s does not scatter', async (_, scatter, others, warningCount) => {
  const { subsurface, warnings } = await read(scatter, others);
  expect([subsurface, warnings.length]).toEqual([undefined, warningCount]);
});

test('a texture is reported', async () => {
  const { warnings } = await read({ multiscatterColor: WAX, multiscatterColorTexture: { index: 0 } });
  expect(warnings).toEqual([expect.stringContaining('multiscatter texture')]);
});

test('before strands, the extension has no effect at all', async () => {
  const others = { KHR_materials_volume: { ...VOLUME, thicknessFactor: undefined } };
  expect(await read({ multiscatterColor: WAX }, others, { beforeStrands: true })).toEqual(
    await read(undefined, others),
  );
});
