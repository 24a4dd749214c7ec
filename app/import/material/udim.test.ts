import { expect, test } from 'vitest';
import { importScene } from '..';
import { png, readMesh, readTexture, scratchFolder } from '../testing/tiny-files';
import { TinyGltf, texturedWith } from '../testing/tiny-gltf';

/** A triangle in each of the tiles 1001, 1002 and 1011. Gives for each its image's red, and where its first corner reads. */
async function openTiled(uri, images) {
  const { write, cacheDirectory } = scratchFolder();
  for (const [name, red] of Object.entries(images)) write(name, png(1, 1, [red, 0, 0, 255]));
  const gltf = new TinyGltf();
  const corners = [
    [0, 0],
    [1, 0],
    [0, 1],
  ].flatMap(([column, row]) =>
    [
      [0.25, 0.25],
      [1, 0],
      [0, 1],
    ].map(([u, v]) => [column + u, row + v]),
  );
  const attributes = {
    POSITION: gltf.accessor(
      'VEC3',
      corners.flatMap(([u, v]) => [u, v, 0]),
    ),
    TEXCOORD_0: gltf.accessor(
      'VEC2',
      corners.flatMap(([u, v]) => [u, 1 - v]),
    ),
  };
  const text = gltf.text({ ...texturedWith(uri), meshes: [{ primitives: [{ attributes, material: 0 }] }] });
  const scene = await importScene(write('model.gltf', text), { cacheDirectory });
  const { slots, uv0 } = readMesh(scene.meshes[0]);
  const seen = slots.map((slot, triangle) => {
    const map = scene.materials.find(({ id }) => id === scene.instances[0].materials[slot]).textures.baseColor;
    if (!map) return null;
    const [red] = readTexture(scene.textures.find(({ id }) => id === map.texture)).texels;
    return [red, uv0[6 * triangle] + map.transform[2], uv0[6 * triangle + 1] + map.transform[5]];
  });
  return { seen, warnings: scene.warnings };
}

test.each([
  ['skin.<UDIM>.png', ['skin.1001.png', 'skin.1002.png', 'skin.1011.png']],
  ['skin_%3Cudim%3E.png', ['skin_1001.png', 'skin_1002.png', 'skin_1011.png']],
  ['skin.1001.png', ['skin.1001.png', 'skin.1002.png', 'skin.1011.png']],
  ['skin_<UVTILE>.png', ['skin_u1_v1.png', 'skin_u2_v1.png', 'skin_u1_v2.png']],
])('%s gives each triangle the image of its tile', async (uri, [a, b, c]) => {
  expect(await openTiled(uri, { [a]: 10, [b]: 20, [c]: 30 })).toEqual({
    seen: [10, 20, 30].map((red) => [red, 0.25, 0.75]),
    warnings: [],
  });
});

test('a missing tile is named, and the others stay', async () => {
  const { seen, warnings } = await openTiled('skin.<UDIM>.png', { 'skin.1001.png': 10, 'skin.1011.png': 30 });
  expect(seen.map((tile) => tile?.[0])).toEqual([10, undefined, 30]);
  expect(warnings).toEqual([expect.stringContaining('"skin.1002.png"')]);
});

test('a number that is only a resolution makes no set', async () => {
  const { seen, warnings } = await openTiled('wood_1024.png', { 'wood_1024.png': 10 });
  expect([seen.map(([red]) => red), warnings]).toEqual([[10, 10, 10], []]);
});

test('a tile that has a material of its own, with UVs from 0 to 1, keeps its image', async () => {
  const { write, cacheDirectory } = scratchFolder();
  write('skin.1001.png', png(1, 1, [10, 0, 0, 255]));
  write('skin.1002.png', png(1, 1, [20, 0, 0, 255]));
  const path = write('model.gltf', new TinyGltf().text(texturedWith('skin.1002.png')));
  const { textures } = await importScene(path, { cacheDirectory });
  expect(textures.map((texture) => readTexture(texture).texels[0])).toEqual([20]);
});

test('a numbered image repeats if most of the tiles under it have no file', async () => {
  const { seen, warnings } = await openTiled('brick_1000.png', { 'brick_1000.png': 10, 'brick_1002.png': 20 });
  expect([seen.map(([red]) => red), warnings]).toEqual([[10, 10, 10], []]);
});
