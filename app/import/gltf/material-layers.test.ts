import { expect, test } from 'vitest';
import { LAYER_DEFAULTS } from '../../document/material';
import { importJson } from '../testing/import-json';
import { dataUri, png, readMesh } from '../testing/tiny-files';

const USE = { index: 0 };

/** `layers` has the extensions by the ends of their names. */
function importLayers(layers, { core = {}, attributes = () => ({}), ...options } = {}) {
  const extensions = Object.fromEntries(Object.entries(layers).map(([name, body]) => [`KHR_materials_${name}`, body]));
  const describe = (g) => ({
    extensionsRequired: Object.keys(extensions),
    images: [{ uri: dataUri(png(1, 1, [10, 20, 30, 200])) }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    materials: [{ ...core, extensions }],
    meshes: [{ primitives: [g.square({ material: 0 }, attributes(g))] }],
  });
  return importJson(describe, options);
}

const layersOf = ({ materials }) =>
  Object.fromEntries(Object.entries(materials[0]).filter(([name]) => name in LAYER_DEFAULTS));

test.each([
  [
    { transmission: { transmissionFactor: 0.5 }, dispersion: { dispersion: 2 } },
    { transmission: 0.5, dispersion: 2 },
  ],
  [{ volume: { thicknessFactor: 0.1 } }, { solid: true }],
  [{ volume: { attenuationDistance: 1, attenuationColor: [0.5, 0.5, 0.5] } }, {}],
  [
    { volume: { thicknessFactor: 1, attenuationDistance: 2, attenuationColor: [1, 0.5, 0] } },
    { solid: true, absorption: [0, Math.LN2 / 2, expect.closeTo(34.54)] },
  ],
  [
    { diffuse_transmission: { diffuseTransmissionFactor: 0.25, diffuseTransmissionColorFactor: [1, 0, 0] } },
    { diffuseTransmission: 0.25, diffuseTransmissionColor: [1, 0, 0] },
  ],
  [
    { clearcoat: { clearcoatFactor: 1, clearcoatRoughnessFactor: 0.5, clearcoatNormalTexture: { ...USE, scale: 2 } } },
    { clearcoat: 1, clearcoatRoughness: 0.5, clearcoatNormalScale: 2 },
  ],
  [
    { sheen: { sheenColorFactor: [0, 1, 0], sheenRoughnessFactor: 0.5 } },
    { sheenColor: [0, 1, 0], sheenRoughness: 0.5 },
  ],
  [
    { iridescence: { iridescenceFactor: 1, iridescenceIor: 2, iridescenceThicknessMinimum: 500 } },
    { iridescence: 1, iridescenceIor: 2, iridescenceThickness: [500, 400] },
  ],
  [{ anisotropy: { anisotropyStrength: 0.5, anisotropyRotation: -1 } }, { anisotropy: 0.5, anisotropyRotation: -1 }],
  [{ unlit: {}, transmission: { transmissionFactor: 1 } }, { unlit: true }],
  [{ pbrSpecularGlossiness: {}, clearcoat: { clearcoatFactor: 1 } }, { clearcoat: 1 }],
  [{ ior: { ior: 0 }, dispersion: { dispersion: 1 } }, {}],
  [{ transmission: {}, volume: {}, clearcoat: {}, sheen: { sheenColorFactor: [0, 0, 0] }, iridescence: {} }, {}],
])('%j gives %j and no more', async (layers, expected) => {
  const scene = await importLayers(layers);
  expect([layersOf(scene), scene.warnings]).toEqual([expected, []]);
});

test('numbers out of range are clamped, and those of the wrong type are dropped', async () => {
  const scene = await importLayers({
    transmission: { transmissionFactor: 1e300 },
    volume: { thicknessFactor: 1, attenuationDistance: 1e-320, attenuationColor: [2, -1, 1] },
    dispersion: { dispersion: -1 },
    clearcoat: { clearcoatFactor: null, clearcoatRoughnessFactor: 3 },
    iridescence: { iridescenceIor: 0, iridescenceThicknessMinimum: -1, iridescenceThicknessMaximum: 1e300 },
    anisotropy: { anisotropyRotation: 1e300 },
  });
  const { anisotropyRotation, ...rest } = layersOf(scene);
  expect(Math.abs(anisotropyRotation)).toBeLessThan(2 * Math.PI);
  expect(rest).toEqual({
    ...{ transmission: 1, solid: true, absorption: [0, 1e12, 0], clearcoatRoughness: 1 },
    ...{ iridescenceIor: 1, iridescenceThickness: [0, 1e5] },
  });
  expect(scene.warnings).toEqual([expect.stringContaining('clearcoatFactor, which is not valid')]);
});

test('a solid absorbs as much across its width in any unit', async () => {
  const volume = { thicknessFactor: 1, attenuationDistance: 1, attenuationColor: [0.5, 1, 1] };
  const { absorption } = layersOf(await importLayers({ volume }, { unit: 'cm' }));
  expect(absorption).toEqual([expect.closeTo(100 * Math.LN2), 0, 0]);
});

test.each([
  ['transmission', 'transmission', 0, 'linear'],
  ['diffuse_transmission', 'diffuseTransmission', 3, 'srgb'],
  ['diffuse_transmission', 'diffuseTransmissionColor', 0, 'srgb'],
  ['clearcoat', 'clearcoat', 0, 'linear'],
  ['clearcoat', 'clearcoatRoughness', 1, 'linear'],
  ['clearcoat', 'clearcoatNormal', 0, 'linear'],
  ['sheen', 'sheenColor', 0, 'srgb'],
  ['sheen', 'sheenRoughness', 3, 'srgb'],
  ['iridescence', 'iridescence', 0, 'linear'],
  ['iridescence', 'iridescenceThickness', 1, 'linear'],
  ['anisotropy', 'anisotropy', 0, 'linear'],
])('%s has a %s slot on channel %i of a %s image', async (extension, role, channel, colorSpace) => {
  const info = { ...USE, extensions: { KHR_texture_transform: { offset: [0.5, 0] } } };
  const [{ textures }] = (await importLayers({ [extension]: { [`${role}Texture`]: info } })).materials;
  expect(textures).toEqual({ [role]: expect.objectContaining({ channel, colorSpace, wrapU: 'clamp' }) });
  expect(textures[role].transform[2]).toBe(0.5);
});

const SIDEWAYS = { ...USE, texCoord: 1 };
const TURNED = { ...USE, extensions: { KHR_texture_transform: { rotation: Math.PI / 2 } } };
const [ALONG_X, ALONG_Y] = [
  [1, 0, 0],
  [0, 1, 0],
];

test.each([
  [{ anisotropy: { anisotropyStrength: 1 } }, {}, ALONG_X],
  [{ anisotropy: { anisotropyStrength: 1, anisotropyTexture: SIDEWAYS } }, {}, ALONG_Y],
  [{ anisotropy: { anisotropyStrength: 1 } }, { normalTexture: SIDEWAYS }, ALONG_Y],
  [{ clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: SIDEWAYS } }, {}, ALONG_Y],
  [{ clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: SIDEWAYS } }, { normalTexture: USE }, ALONG_X],
  [{ clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: TURNED } }, {}, [0, -1, 0]],
  [{ clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: TURNED } }, { normalTexture: USE }, ALONG_X],
  [{ clearcoat: { clearcoatFactor: 1 }, anisotropy: {} }, {}, undefined],
])('%j on %j gets the tangent %j', async (layers, core, tangent) => {
  const attributes = (g) => ({ TEXCOORD_1: g.accessor('VEC2', [0, 0, 0, 1, 1, 1, 1, 0]) });
  const { meshes } = await importLayers(layers, { core, attributes });
  expect(readMesh(meshes[0]).tangents?.slice(0, 3)).toEqual(tangent?.map((value) => expect.closeTo(value)));
});
