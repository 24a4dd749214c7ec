import { expect, test } from 'vitest';
import { importJson } from '../testing/import-json';
import { dataUri, png, readMesh, readTexture } from '../testing/tiny-files';

const image = { images: [{ uri: dataUri(png(1, 1, [10, 20, 30, 200])) }], textures: [{ source: 0 }] };
const importMaterial = async (material, more = {}) =>
  (await importJson(() => ({ ...image, materials: [material], ...more }))).materials[0];

test("a primitive with no material gets glTF's default", async () => {
  const { materials } = await importJson(() => ({}));
  expect(materials).toMatchObject([{ baseColor: [1, 1, 1], metallic: 1, roughness: 1, ior: 1.5, alphaMode: 'opaque' }]);
});

test('factors are read, with their extensions, and held to their ranges', async () => {
  const material = await importMaterial({
    pbrMetallicRoughness: { baseColorFactor: [2, 0.5, -1, 0.25], metallicFactor: 0, roughnessFactor: 7 },
    emissiveFactor: [1, 0.5, 0],
    alphaMode: 'BLEND',
    extensions: {
      KHR_materials_emissive_strength: { emissiveStrength: 8 },
      KHR_materials_ior: { ior: 1.33 },
      KHR_materials_specular: { specularFactor: 0.5, specularColorFactor: [3, 1, 0] },
    },
  });
  expect(material).toMatchObject({ baseColor: [1, 0.5, 0], opacity: 0.25, alphaMode: 'blend', roughness: 1 });
  expect(material).toMatchObject({ emission: [8, 4, 0], ior: 1.33, specular: 0.5, specularColor: [3, 1, 0] });
});

test('each slot reads its channel in its colour space', async () => {
  const use = { index: 0 };
  const { textures } = await importMaterial({
    alphaMode: 'MASK',
    pbrMetallicRoughness: { baseColorTexture: use, metallicRoughnessTexture: use },
    extensions: { KHR_materials_specular: { specularTexture: use } },
  });
  expect(textures).toMatchObject({
    baseColor: { colorSpace: 'srgb' },
    opacity: { channel: 3, texture: textures.baseColor.texture },
    roughness: { channel: 1, colorSpace: 'linear' },
    metallic: { channel: 2, texture: textures.roughness.texture },
    specular: { channel: 3 },
  });
  expect(textures.roughness.texture).not.toBe(textures.baseColor.texture);
});

test("a texture transform matches the extension's own example, and the sampler is kept", async () => {
  const KHR_texture_transform = { offset: [0, 1], rotation: Math.PI / 2, scale: [0.5, 0.5] };
  const { textures } = await importMaterial(
    { emissiveTexture: { index: 0, extensions: { KHR_texture_transform } } },
    { textures: [{ source: 0, sampler: 0 }], samplers: [{ wrapS: 33071, wrapT: 33648, magFilter: 9728 }] },
  );
  // The unit square lands on the image's lower left quarter.
  expect(textures.emissive.transform).toEqual([0, 0.5, 0, -0.5, 0, 1].map((value) => expect.closeTo(value)));
  expect(textures.emissive).toMatchObject({ wrapU: 'clamp', wrapV: 'mirror', nearest: true });
});

const importWithUvs = (material) =>
  importJson((g) => {
    const sets = [1, 2, 3, 4, 5].map((set) => [`TEXCOORD_${set}`, g.accessor('VEC2', new Array(8).fill(set))]);
    const attributes = { ...Object.fromEntries(sets), COLOR_0: g.accessor('VEC3', new Array(12).fill(0.5)) };
    return { ...image, materials: [material], meshes: [{ primitives: [g.square({ material: 0 }, attributes)] }] };
  });
const onSet = (texCoord) => ({ index: 0, texCoord });

test('any four UV sets can be read, and a fifth is reported', async () => {
  const scene = await importWithUvs({
    pbrMetallicRoughness: { baseColorTexture: onSet(3), metallicRoughnessTexture: onSet(0) },
    emissiveTexture: onSet(1),
    extensions: { KHR_materials_sheen: { sheenColorTexture: onSet(5), sheenRoughnessTexture: onSet(2) } },
  });
  const sets = Object.entries(scene.materials[0].textures).map(([role, { uvSet }]) => [role, uvSet]);
  expect(Object.fromEntries(sets)).toEqual({ baseColor: 1, metallic: 0, roughness: 0, emissive: 2, sheenColor: 3 });
  const { uv1, uv2, uv3, colors, bytesLeft } = readMesh(scene.meshes[0]);
  expect([uv1[0], uv2[0], uv3[7], colors[0], bytesLeft]).toEqual([3, 1, 5, 0.5, 0]);
  expect(scene.warnings).toEqual([expect.stringMatching(/sheenRoughness .* fifth UV set/)]);
});

test("a layer's UV set follows those of the core, and no other is stored", async () => {
  const scene = await importWithUvs({
    emissiveTexture: onSet(4),
    extensions: { KHR_materials_transmission: { transmissionTexture: onSet(1) } },
  });
  expect(scene.materials[0].textures).toMatchObject({ emissive: { uvSet: 1 }, transmission: { uvSet: 2 } });
  expect(readMesh(scene.meshes[0]).uv3).toBeNull();
});

test.each([
  [{ rotation: Math.PI / 2 }, [0, -1, 0, 1]],
  [{ scale: [-1, 1] }, [-1, 0, 0, -1]],
  [{ scale: [2, 5], offset: [0.5, 0] }, [1, 0, 0, 1]],
])("tangents follow a normal map under %j, on that material's faces alone", async (KHR_texture_transform, tangent) => {
  const { meshes } = await importJson((g) => {
    const square = g.square();
    const half = (material, corners) => ({
      ...square,
      material,
      indices: g.accessor('SCALAR', Uint8Array.from(corners)),
    });
    return {
      ...image,
      materials: [{ KHR_texture_transform }, {}].map((extensions) => ({ normalTexture: { index: 0, extensions } })),
      meshes: [{ primitives: [half(0, [0, 1, 2]), half(1, [0, 2, 3])] }],
    };
  });
  const { tangents, indices } = readMesh(meshes[0]);
  const found = [indices[1], indices[5]].flatMap((vertex) => tangents.slice(vertex * 4, vertex * 4 + 4));
  expect(found).toEqual([...tangent, 1, 0, 0, 1].map((value) => expect.closeTo(value)));
});

test('specular-glossiness becomes a dielectric of the same reflectance and roughness', async () => {
  const KHR_materials_pbrSpecularGlossiness = {
    diffuseFactor: [0.5, 0.5, 0.5, 1],
    specularFactor: [0.04, 0.4, 1],
    glossinessFactor: 0.5,
    specularGlossinessTexture: { index: 0 },
  };
  const scene = await importJson(() => ({
    ...image,
    materials: [{ extensions: { KHR_materials_pbrSpecularGlossiness } }],
  }));
  expect(scene.materials[0]).toMatchObject({ baseColor: [0.5, 0.5, 0.5], metallic: 0, specularColor: [1, 10, 25] });
  expect(scene.materials[0]).toMatchObject({ roughness: 1, textures: { roughness: { channel: 3, invert: true } } });
  expect(readTexture(scene.textures[0]).texels).toEqual([10, 20, 30, 100]);
});

test('a broken image gives way to the next that the texture offers', async () => {
  const scene = await importJson(() => ({
    images: [{ name: 'Broken', uri: dataUri(Buffer.from('not an image')) }, ...image.images],
    textures: [{ source: 0, extensions: { EXT_texture_webp: { source: 1 } } }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  }));
  expect(readTexture(scene.textures[0]).texels).toEqual([10, 20, 30, 200]);
  expect(scene.warnings).toEqual([expect.stringMatching(/"Broken": left out, since it is damaged/)]);
});

test('a surface whose emissive image is missing does not glow all over', async () => {
  const material = await importMaterial(
    { emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } },
    { textures: [{}] },
  );
  expect(material.emission).toEqual([0, 0, 0]);
});

test('extensions with no effect are reported, even a material one that is required', async () => {
  const { warnings } = await importJson(() => ({
    extensionsUsed: ['KHR_materials_common', 'KHR_mesh_quantization', 'ACME_glitter'],
    extensionsRequired: ['KHR_materials_common'],
  }));
  expect(warnings).toEqual([
    'File "model.glb": Phong, Blinn and Lambert shading is not rendered (KHR_materials_common).',
    'File "model.glb": the extension "ACME_glitter" is ignored.',
  ]);
});

test('an extension is reported against each shown thing that has it', async () => {
  const extensions = { KHR_materials_common: {}, KHR_materials_sheen: {} };
  const { warnings } = await importJson((g) => ({
    extensionsUsed: ['KHR_materials_common', 'EXT_lights_ies', 'ACME_fur'],
    materials: [
      { name: 'Velvet', extensions },
      { name: 'Unused', extensions },
    ],
    meshes: [{ name: 'Seat', primitives: [g.square({ material: 0, extensions: { ACME_fur: {} } })] }],
    nodes: [{ mesh: 0 }, { name: 'Lamp', extensions: { EXT_lights_ies: { light: 0 } } }],
  }));
  expect(warnings).toEqual([
    'Mesh "Seat": the extension "ACME_fur" is ignored.',
    'Material "Velvet": Phong, Blinn and Lambert shading is not rendered (KHR_materials_common).',
    'Object "Lamp": the extension "EXT_lights_ies" is ignored.',
  ]);
});

test('an image in a buffer view is read from there', async () => {
  const scene = await importJson((g) => ({
    meshes: [{ primitives: [g.square({ material: 0 })] }],
    images: [{ bufferView: g.view(png(1, 1, [1, 2, 3, 255])) }],
    textures: [{ source: 0 }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  }));
  expect(readTexture(scene.textures[0]).texels).toEqual([1, 2, 3, 255]);
});

const withVariants = (g) => {
  const mappings = [
    { material: 1, variants: [1] },
    { material: 2, variants: [0, 2] },
  ];
  return {
    extensionsUsed: ['KHR_materials_variants'],
    extensions: { KHR_materials_variants: { variants: ['Red', 'Blue', 'Green', 'Plain'].map((name) => ({ name })) } },
    materials: [{ name: 'Cloth' }, { name: 'Cloth' }, { name: 'Leather' }],
    meshes: [{ primitives: [g.square({ material: 0, extensions: { KHR_materials_variants: { mappings } } })] }],
  };
};

test.each([
  [undefined, 'Cloth'],
  ['Blue', 'Cloth#2'],
  ['Green', 'Leather'],
  ['Plain', 'Cloth'],
])('the variant %s shows %s', async (variant, id) => {
  const scene = await importJson(withVariants, { variant });
  expect(scene).toMatchObject({ materials: [{ id }], instances: [{ materials: [id] }], warnings: [] });
  expect(scene.models[0].variants).toEqual(['Red', 'Blue', 'Green', 'Plain']);
});

test('a variant that the file lacks is refused', async () => {
  await expect(importJson(withVariants, { variant: 'Pink' })).rejects.toThrow(/Pink/);
});

test('a material loses only what is not valid', async () => {
  const scene = await importJson(() => ({
    materials: [
      {
        name: 'Paint',
        emissiveFactor: [1, null, 1],
        pbrMetallicRoughness: { baseColorTexture: { index: -1 }, roughnessFactor: 0.25 },
      },
    ],
  }));
  expect(scene.materials).toMatchObject([{ roughness: 0.25, emission: [0, 0, 0] }]);
  expect(scene.warnings).toEqual([
    'Material "Paint": left out emissiveFactor, which is not valid glTF.',
    'Material "Paint": left out pbrMetallicRoughness.baseColorTexture, which is not valid glTF.',
  ]);
});

test('a file that requires custom shaders opens without them', async () => {
  const { warnings } = await importJson(() => ({ extensionsRequired: ['KHR_techniques_webgl'] }));
  expect(warnings).toEqual([expect.stringContaining('custom shaders are not rendered')]);
});
