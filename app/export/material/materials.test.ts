import { describe, expect, test } from 'vitest';
import { difference } from '../testing/render';
import { SQUARE, TinyScene } from '../testing/round-trip';

const SAME = 0.005;
const TURNED = [1.6, 0.6, 0.1, -1.2, 0.8, 0.3];
const SHEARED = [1, 0.7, 0, 0, 1, 0];
const TWICE = [2, 0, 0, 0, 2, 0];
const FOUR_SETS = {
  ...SQUARE,
  uv1: [0, 0, 0, 1, 1, 1, 1, 0],
  uv2: [0, 2, 2, 2, 2, 0, 0, 0],
  uv3: [1, 1, 0, 1, 0, 0, 1, 0],
};

/** `make` is given a function that makes slots. */
async function exportMaterial(make, mesh = FOUR_SETS) {
  const tiny = new TinyScene();
  tiny.place({ mesh: tiny.mesh(mesh), materials: [tiny.material(make(tiny.slot.bind(tiny)))] });
  return { scene: tiny.scene, ...(await tiny.export()) };
}

const withoutMap = (scene, role) => ({
  ...scene,
  materials: scene.materials.map((material) => ({
    ...material,
    textures: Object.fromEntries(Object.entries(material.textures).filter(([name]) => name !== role)),
  })),
});

describe('standard glTF alone gives the same picture', () => {
  const coat = { clearcoat: 1, clearcoatRoughness: 0.8, baseColor: [0.05, 0.05, 0.05] };
  const sheen = { sheenColor: [1, 0.8, 0.6], sheenRoughness: 0.9, baseColor: [0.05, 0.05, 0.05] };
  const leaf = { diffuseTransmission: 0.9, diffuseTransmissionColor: [0.9, 1, 0.8] };
  const film = { metallic: 1, iridescence: 1, iridescenceIor: 1.8, iridescenceThickness: [100, 600] };
  const gloss = { baseColor: [0, 0, 0], specular: 0.9, specularColor: [3, 2, 1], ior: 1.7 };

  test.each(
    Object.entries({
      ...{ baseColor: {}, opacity: { alphaMode: 'blend' }, metallic: { metallic: 1 }, roughness: { metallic: 1 } },
      ...{ normal: { normalScale: 0.8 }, emissive: { emission: [4, 2, 1] }, specular: gloss, specularColor: gloss },
      ...{ transmission: { transmission: 1 }, diffuseTransmission: leaf, diffuseTransmissionColor: leaf },
      ...{
        clearcoat: coat,
        clearcoatRoughness: coat,
        clearcoatNormal: { ...coat, clearcoatNormalScale: 0.7 },
        sheenColor: sheen,
        sheenRoughness: sheen,
      },
      ...{ iridescence: film, iridescenceThickness: { ...film, iridescenceThickness: [200, 600] } },
      anisotropy: { metallic: 1, anisotropy: 0.9, anisotropyRotation: 0.4 },
    }),
  )('for a %s map in another channel and colour space, inverted and turned', async (role, factors) => {
    const colorSpace = /Color|emissive/.test(role) ? 'linear' : 'srgb';
    const changes = { colorSpace, channel: role === 'transmission' ? 1 : 0, invert: true, transform: TURNED };
    const { scene, json, reopened, warnings } = await exportMaterial((slot) => ({
      ...factors,
      textures: { [role]: slot({ ...changes, wrapU: 'mirror', wrapV: 'clamp', uvSet: 1 }) },
    }));
    expect(json.materials[0].extras).toBeUndefined();
    expect(warnings).toEqual([]);
    const error = await difference(scene, reopened);
    expect(error).toBeLessThan(2 * SAME);
    expect(await difference(scene, withoutMap(scene, role))).toBeGreaterThan(3 * error);
  });

  test.each(
    Object.entries({
      'separate grey maps': (slot) => ({
        ...{ metallic: 1, roughness: 1, alphaMode: 'mask', alphaCutoff: 0.4 },
        textures: { baseColor: slot({ colorSpace: 'srgb' }), opacity: slot(), metallic: slot(), roughness: slot() },
      }),
      'alpha in a colour map that is not opacity': (slot) => ({ alphaMode: 'blend', textures: { baseColor: slot() } }),
      'four UV sets': (slot) => ({
        emission: [1, 1, 1],
        textures: {
          baseColor: slot({ uvSet: 3, nearest: true }),
          roughness: slot({ uvSet: 2 }),
          emissive: slot({ uvSet: 1, transform: [-1, 0, 0, 0, 1, 0] }),
          normal: slot(),
        },
      }),
      'absorbing glass': () => ({
        transmission: 1,
        solid: true,
        absorption: [40, 0.5, 0],
        dispersion: 1,
        doubleSided: false,
      }),
      'an unlit surface': (slot) => ({ unlit: true, textures: { baseColor: slot() } }),
      'factors past 1': (slot) => ({
        baseColor: [1.15, 1.1, 0.5],
        roughness: 3,
        textures: { baseColor: slot({ nearest: true }) },
      }),
    }),
  )('for %s', async (_, make) => {
    const { scene, json, reopened } = await exportMaterial(make);
    expect(json.materials[0].extras).toBeUndefined();
    expect(await difference(scene, reopened)).toBeLessThan(SAME);
  });
});

describe('Tessera gets back exactly what others get nearly', () => {
  const metal = { metallic: 1, roughness: 1 };

  test.each([
    ['maps of two sizes', 0.06, (slot) => ({ ...metal, textures: { metallic: slot({}, 2), roughness: slot({}, 8) } })],
    [
      'maps of two tilings',
      0.02,
      (slot) => ({ ...metal, textures: { metallic: slot({}, 32), roughness: slot({ transform: TWICE }) } }),
    ],
    ['a sheared map', 0.4, (slot) => ({ textures: { baseColor: slot({ transform: SHEARED }) } })],
    [
      'a sheared map with a factor past 1',
      0.4,
      (slot) => ({ baseColor: [1.1, 1, 1], textures: { baseColor: slot({ transform: SHEARED }) } }),
    ],
    [
      'a bump map',
      0.015,
      (slot) => ({ bumpScale: 0.15, textures: { bump: slot({ channel: 1, invert: true, transform: TURNED }, 32) } }),
    ],
    [
      'a bump map over a normal map',
      0.06,
      (slot) => ({ bumpScale: 0.15, normalScale: 0.4, textures: { bump: slot(), normal: slot({ invert: true }) } }),
    ],
    [
      'a projected material',
      SAME,
      (slot) => ({ triplanar: true, textures: { baseColor: slot({ uvSet: 2 }), normal: slot() } }),
    ],
  ])('%s', async (_, othersError, make) => {
    const { scene, reopened, asOthersSeeIt, warnings } = await exportMaterial(make);
    expect(warnings).toEqual([]);
    expect(Object.keys(reopened.materials[0].textures)).toEqual(
      expect.arrayContaining(Object.keys(scene.materials[0].textures)),
    );
    expect(await difference(scene, reopened)).toBeLessThan(SAME);
    expect(await difference(scene, await asOthersSeeIt())).toBeLessThan(othersError);
  });

  test('maps that cannot share an image are warned of', async () => {
    const { scene, reopened, warnings } = await exportMaterial((slot) => ({
      ...{ ...metal, name: 'Tin', alphaMode: 'mask' },
      textures: {
        ...{ baseColor: slot(), opacity: slot({ uvSet: 1 }), roughness: slot(), metallic: slot({ uvSet: 2 }) },
        ...{ normal: slot(), bump: slot({ transform: TWICE }) },
      },
    }));
    expect(warnings.map((text) => /the (\w+) map of "Tin"/.exec(text)[1])).toEqual(['opacity', 'metallic', 'bump']);
    expect(await difference(scene, reopened)).toBeLessThan(SAME);
  });

  test.each([
    { solid: true, absorption: [1, 2, 3], dispersion: 0.5, clearcoatRoughness: 0.3, alphaCutoff: 0.1 },
    { solid: true, diffuseTransmission: 0.5, doubleSided: true, iridescence: 1, iridescenceThickness: [500, 50] },
    { unlit: true, emission: [5, 0, 0], ior: 2, sheenColor: [1, 0, 0] },
  ])('factors that glTF has no place for: %j', async (factors) => {
    expect((await exportMaterial(() => factors)).reopened.materials[0]).toMatchObject(factors);
  });

  test('extras that are not valid, or whose image is gone, are ignored', async () => {
    const { openWith } = await exportMaterial((slot) => ({
      bumpScale: 0.25,
      triplanar: true,
      textures: { bump: slot() },
    }));
    const [wrongFactor] = (await openWith('"bumpScale":0.25', '"bumpScale":"xx"')).materials;
    expect([wrongFactor.bumpScale, wrongFactor.triplanar]).toEqual([undefined, true]);
    for (const change of [
      ['"channel":0', '"channel":7'],
      ['"image":"m', '"image":"x'],
    ]) {
      expect(Object.keys((await openWith(...change)).materials[0].textures)).toEqual(['normal']);
    }
  });
});

test('a UV set that the mesh lacks reads as zeros', async () => {
  const { positions, indices } = SQUARE;
  const make = (slot) => ({ textures: { baseColor: slot({ uvSet: 2 }), normal: slot() } });
  const { scene, reopened } = await exportMaterial(make, { positions, indices });
  expect(await difference(scene, reopened)).toBeLessThan(SAME);
});

test('an image is stored once however it is used, and not at all if it is not', async () => {
  const tiny = new TinyScene();
  const slot = tiny.slot({ colorSpace: 'srgb' });
  const data = { ...slot, colorSpace: 'linear' };
  const packed = { roughness: { ...data, channel: 1 }, metallic: { ...data, channel: 2 }, clearcoat: data };
  tiny.material({ textures: { baseColor: tiny.slot() } });
  tiny.place({
    materials: [tiny.material({ textures: { baseColor: slot, emissive: { ...slot, transform: TWICE } } })],
  });
  tiny.place({ materials: [tiny.material({ textures: { ...packed, specular: { ...slot, channel: 3 } } })] });
  const { json } = await tiny.export();
  expect([json.images.length, json.materials.length]).toEqual([1, 2]);
});
