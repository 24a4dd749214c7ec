import { describe, expect, test } from 'vitest';
import { png, readMesh, readTexture } from '../testing/tiny-files';
import { ENCODINGS } from './testing/encode-fbx';
import { TRIANGLE, TinyFbx, cornersOf, doubles, importFbx, layer, rounded } from './testing/tiny-fbx';

const DARK = png(1, 1, [10, 20, 30, 255]);
const BLENDER = 'Blender (stable FBX IO) - 3.4.1 - 4.37.1';
const uvSet = (name, u) => layer('UV', 'AllSame', 'Direct', ['Name', [name]], doubles('UV', [u, 0]));
const prefixed = (prefix, settings) =>
  Object.fromEntries(Object.entries(settings).map(([name, value]) => [prefix + name, value]));

function withMaterial(settings = {}, layers = [uvSet('map', 0)]) {
  const file = new TinyFbx();
  const material = file.link(
    file.add('Material', 'paint', '', settings),
    file.mesh('a', {}, [...TRIANGLE, ...layers]).model,
  );
  const texture = (property, own = {}, path = 'dark.png', owner = material) =>
    file.link(
      file.add('Texture', path, '', own, [
        ['RelativeFilename', [path]],
        ['FileName', ['C:\\art\\other.png']],
      ]),
      owner,
      property,
    );
  return { file, material, texture };
}

describe.each(ENCODINGS)('$label', ({ encode }) => {
  const open = (file, sideFiles = { 'dark.png': DARK }) => importFbx(encode(file.records()), {}, sideFiles);
  const materialOf = async ({ file }) => (await open(file)).materials[0];

  test("Phong's terms", async () => {
    const settings = {
      DiffuseColor: [1, 0.5, 0],
      DiffuseFactor: 0.5,
      EmissiveColor: [1, 1, 0],
      EmissiveFactor: 2,
      ShininessExponent: 30,
    };
    expect(
      await materialOf(withMaterial({ ...settings, SpecularColor: [0, 0, 0], ReflectionFactor: 1 })),
    ).toMatchObject({
      baseColor: [0.5, 0.25, 0],
      emission: [2, 2, 0],
      roughness: 0.5,
      specular: 0,
      metallic: 0,
      alphaMode: 'opaque',
    });
  });

  test.each([
    [{ TransparencyFactor: 1, TransparentColor: [0, 0, 0] }, 1],
    [{ TransparentColor: [1, 1, 1] }, 1],
    [{ TransparencyFactor: 1, TransparentColor: [0.25, 0.25, 0.25] }, 0.75],
    [{ TransparencyFactor: 0.25 }, 0.75],
    [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1], Opacity: 0.5 }, 0.5],
    [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1] }, 1],
    [{ Opacity: 0 }, 1],
    [{ TransparencyFactor: 1, TransparentColor: [1, 1, 1], Opacity: 0 }, 0],
  ])('%j has opacity %d', async (settings, opacity) => {
    expect(await materialOf(withMaterial(settings))).toMatchObject({
      opacity,
      alphaMode: opacity < 1 ? 'blend' : 'opaque',
    });
  });

  test("Blender's Principled BSDF and mapping come back out", async () => {
    const model = withMaterial({
      ReflectionFactor: 1,
      ShininessExponent: 25,
      SpecularFactor: 0.125,
      TransparencyFactor: 0.25,
    });
    model.file.creator = BLENDER;
    model.texture('DiffuseColor', { Scaling: [0.25, 1, 1], Rotation: [0, 0, -Math.PI / 2] });
    const material = await materialOf(model);
    expect(material).toMatchObject({ metallic: 1, roughness: 0.5, specular: 0.5, opacity: 0.75 });
    expect(rounded(material.textures.baseColor.transform)).toEqual([0, 1, -1, -4, 0, 1]);
  });

  test.each([
    [
      'Maya|',
      { base: 0.5, baseColor: [1, 0, 0], metalness: 1, specularRoughness: 0.25, specularIOR: 2 },
      { metallic: 1, ior: 2 },
    ],
    [
      'Maya|',
      { use_color_map: 0, base_color: [0.5, 0, 0], roughness: 0.25, emissive: [1, 0, 0], emissive_intensity: 3 },
      { emission: [3, 0, 0] },
    ],
    ['3dsMax|Parameters|', { trans_ior: 2, base_color: [0.5, 0, 0, 1], roughness: 0.75, roughness_inv: 1 }, { ior: 2 }],
    [
      '3dsMax|Parameters|',
      { base_metalness: 1, base_color: [0.5, 0, 0, 1], specular_roughness: 0.25 },
      { metallic: 1 },
    ],
    ['3dsMax|main|', { basecolor: [0.5, 0, 0], metalness: 1, roughness: 0.25, useGlossiness: 2 }, { metallic: 1 }],
    [
      '3dsMax|main|',
      { baseColor: [0.5, 0, 0], glossiness: 0.75, useGlossiness: 1, Specular: [1, 1, 1] },
      { specularColor: [25, 25, 25] },
    ],
  ])('%s %j', async (prefix, settings, expected) => {
    const material = await materialOf(withMaterial({ DiffuseColor: [0, 1, 0], ...prefixed(prefix, settings) }));
    expect(material).toMatchObject({ baseColor: [0.5, 0, 0], roughness: 0.25, ...expected });
  });

  test.each([
    ['Maya|', 'specularRoughness coat coatRoughness sheen sheenRoughness transmission'],
    ['3dsMax|Parameters|', 'trans_ior coating coat_roughness sheen sheen_roughness transparency'],
    ['3dsMax|Parameters|', 'base_metalness coat_weight coat_roughness fuzz_weight fuzz_roughness transmission_weight'],
  ])('the layers of %s %s', async (prefix, names) => {
    const withValues = (...values) =>
      materialOf(
        withMaterial(prefixed(prefix, Object.fromEntries(names.split(' ').map((name, i) => [name, values[i]])))),
      );
    expect(await withValues(0, 1, 0.25, 0.5, 0.75, 1)).toMatchObject({
      ...{ clearcoat: 1, clearcoatRoughness: 0.25, sheenColor: [0.5, 0.5, 0.5], sheenRoughness: 0.75 },
      ...{ transmission: 1, solid: true },
    });
    expect(await withValues(0, 0, 0.25, 0, 0.75, 0)).toEqual(await withValues(0, 0, 0, 0, 0, 0));
  });

  test('glass takes its own colour over a black base, and a map gives a coat its weight', async () => {
    const glass = { base: 0, baseColor: [1, 1, 1], transmission: 1, transmissionColor: [0, 1, 0], thinWalled: 1 };
    const model = withMaterial(prefixed('Maya|', { specularRoughness: 0, ...glass }));
    model.texture('Maya|coat');
    const material = await materialOf(model);
    expect(material).toMatchObject({
      baseColor: [0, 1, 0],
      transmission: 1,
      clearcoat: 1,
      textures: { clearcoat: {} },
    });
    expect(material).not.toHaveProperty('solid');
    const early = await importFbx(encode(model.file.records()), { beforeLayers: true }, { 'dark.png': DARK });
    expect(early.materials[0].baseColor).toEqual([0, 0, 0]);
  });

  test.each([
    ['dark.png', ['normal'], undefined],
    ['heights.png', ['normal', 'bump'], 0.02],
  ])('a bump map %s with a normal map gives %j', async (path, roles, bumpScale) => {
    const { file, texture } = withMaterial({ BumpFactor: 2 });
    texture('NormalMap');
    texture('Bump', {}, path);
    const { materials, warnings } = await open(file, { 'dark.png': DARK, 'heights.png': DARK });
    expect([Object.keys(materials[0].textures), materials[0].bumpScale, warnings]).toEqual([roles, bumpScale, []]);
  });

  test('a PBR map counts when it is switched on, and what the tracer lacks is reported', async () => {
    const { file, texture } = withMaterial(
      prefixed('3dsMax|Parameters|', { trans_ior: 1.5, scattering: 1, roughness_map_on: 1, metalness_map_on: 0 }),
    );
    for (const name of ['roughness_map', 'metalness_map']) texture(`3dsMax|Parameters|${name}`);
    const { materials, warnings } = await open(file);
    expect(Object.keys(materials[0].textures)).toEqual(['roughness']);
    expect(warnings).toEqual([
      'Material "paint": its subsurface scattering is ignored.',
      'Material "paint": its texture on "metalness_map" is ignored.',
    ]);
  });

  test.each([0, 1])('Stingray tiles its colour map, and takes its alpha if the switch is %i', async (isOn) => {
    const model = withMaterial(prefixed('Maya|', { use_color_map: 1, use_opacity_map: isOn, uv_scale: [2, 1] }));
    model.texture('Maya|TEX_color_map');
    const { textures } = await materialOf(model);
    expect([textures.baseColor.transform[0], textures.opacity?.channel]).toEqual([2, isOn ? 3 : undefined]);
  });

  test('a texture replaces its colour, and brings its transform and wrap', async () => {
    const model = withMaterial({ DiffuseColor: [0, 0, 0] });
    model.texture('DiffuseColor', { Scaling: [2, 3, 1], Translation: [0.5, 0.25, 0], WrapModeV: 1 });
    const { baseColor, textures } = await materialOf(model);
    expect(baseColor).toEqual([1, 1, 1]);
    expect(textures.baseColor).toMatchObject({ wrapU: 'repeat', wrapV: 'clamp' });
    expect(rounded(textures.baseColor.transform)).toEqual([2, 0, 0.5, 0, 3, -2.25]);
  });

  test('the absolute path serves when the relative one fails, and a missing image is reported once', async () => {
    const { file, texture } = withMaterial({ DiffuseColor: [0, 0, 0] });
    texture('DiffuseColor');
    expect(await open(file, { 'other.png': DARK })).toMatchObject({ warnings: [], textures: [{}] });
    const { warnings, materials } = await open(file, {});
    expect(warnings).toEqual([expect.stringContaining('"dark.png"')]);
    expect(materials[0].baseColor[0]).toBeGreaterThan(0);
  });

  test('an embedded image is found by its path, with no connection', async () => {
    const { file, texture } = withMaterial();
    texture('DiffuseColor');
    file.add('Video', '', 'Clip', {}, [
      ['RelativeFilename', ['dark.png']],
      ['Content', [DARK]],
    ]);
    expect(readTexture((await open(file, {})).textures[0]).texels).toEqual([10, 20, 30, 255]);
  });

  test.each([
    ['dark.png', true],
    ['mask.png', false],
  ])('an opaque %s as opacity is solid only if it is the colour too', async (path, isSolid) => {
    const { file, texture } = withMaterial();
    texture('DiffuseColor');
    texture('TransparentColor', {}, path);
    const { materials, textures } = await open(file, { 'dark.png': DARK, 'mask.png': DARK });
    const slot = materials[0].textures.opacity;
    expect(readTexture(textures.find(({ id }) => id === slot.texture)).texels[slot.channel] === 255).toBe(isSolid);
  });

  test('textures choose UV sets by name, and outrank vertex colours', async () => {
    const colors = layer('Color', 'AllSame', 'Direct', doubles('Colors', [1, 0, 0, 1]));
    const { file, texture } = withMaterial({}, [uvSet('a', 1), uvSet('b', 2), uvSet('c', 3), colors]);
    texture('DiffuseColor', { UVSet: 'c' });
    texture('EmissiveColor', { UVSet: 'b' });
    const scene = await open(file);
    expect(scene.materials[0].textures).toMatchObject({ baseColor: { uvSet: 1 }, emissive: { uvSet: 0 } });
    const corners = cornersOf(scene);
    expect([corners.uv0[0][0], corners.uv1[0][0], corners.colors]).toEqual([2, 3, []]);
  });

  test('textures read four UV sets, and the first stands in for a fifth', async () => {
    const properties = ['DiffuseColor', 'EmissiveColor', 'SpecularColor', 'Shininess', 'TransparentColor'];
    const { file, texture } = withMaterial({}, properties.map(uvSet));
    for (const property of properties) texture(property, { UVSet: property });
    const { materials, meshes, warnings } = await open(file);
    expect(materials[0].textures).toMatchObject({ roughness: { uvSet: 3 }, opacity: { uvSet: 0 } });
    const { uv2, uv3 } = readMesh(meshes[0]);
    expect([uv2[0], uv3[0], warnings]).toEqual([2, 3, [expect.stringContaining('more than four UV sets')]]);
  });

  test('of layered textures the lowest is used, even if they form a loop', async () => {
    const { file, material, texture } = withMaterial();
    const layered = file.link(file.add('LayeredTexture', 'stack', ''), material, 'DiffuseColor');
    for (const path of ['dark.png', 'dirt.png']) texture(undefined, {}, path, layered);
    file.link(layered, layered);
    const { textures, warnings } = await open(file);
    expect(textures).toHaveLength(1);
    expect(warnings).toEqual(['Material "paint": texture "stack" mixes several, and only "dark.png" is used.']);
  });
});
