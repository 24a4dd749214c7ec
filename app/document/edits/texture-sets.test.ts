import { expect, test } from 'vitest';
import { materialOfSet, textureSetsOf } from './texture-sets';

const usesOf = (...names) =>
  textureSetsOf(names.map((name) => `/maps/${name}`)).sets.flatMap(({ maps }) =>
    maps.map(({ role, channel, invert }) => [role, channel, invert].filter((part) => part !== undefined).join(' ')),
  );

test.each([
  ['chair_Seat_BaseColor.png', ['baseColor']],
  ['chair_Seat_Base_color.TGA', ['baseColor']],
  ['CHAIR SEAT ALBEDO.jpg', ['baseColor']],
  ['chair_Seat_BaseColor_sRGB.1001.png', ['baseColor']],
  ['Metal032_2K-JPG_Metalness.jpg', ['metallic']],
  ['Metal032_2K-JPG_NormalDX.jpg', ['normal true']],
  ['rock_nor_gl_4k.exr', ['normal false']],
  ['chair_Seat_Normal_OpenGL.png', ['normal false']],
  ['chair_Seat_Normal.png', ['normal']],
  ['chair_Seat_Height.png', ['bump']],
  ['chair_Seat_Glossiness.png', ['roughness true']],
  ['chair_Seat_OcclusionRoughnessMetallic.png', ['roughness 1', 'metallic 2']],
  ['chair_Seat_MetallicSmoothness.png', ['metallic', 'roughness 3 true']],
  ['chair_Seat_CoatRoughness.png', ['clearcoatRoughness']],
  ['chair_Seat_Mixed_AO.png', []],
  ['holiday.png', []],
])('%s is for %j', (name, uses) => expect(usesOf(name)).toEqual(uses));

test('a material whose name ends as a suffix begins keeps its set whole', () => {
  for (const material of ['Metal', 'Coat', 'Base', 'Sheen', 'Rough'])
    expect(
      usesOf(...['BaseColor', 'Roughness', 'Metallic', 'Normal'].map((map) => `man_${material}_${map}.png`)).sort(),
    ).toEqual(['baseColor', 'metallic', 'normal', 'roughness']);
});

test('a map of its own goes before a packed one, and a named convention before none', () => {
  expect(usesOf('a_ORM.png', 'a_Roughness.png', 'a_Normal.png', 'a_Normal_DirectX.png').sort()).toEqual([
    'metallic 2',
    'normal true',
    'roughness',
  ]);
});

test('a set finds the material with the longest name that ends its own', () => {
  const materials = ['Leather', 'Old leather', 'Chair', ''].map((name) => ({ name }));
  const { sets } = textureSetsOf(['chair_OldLeather_Roughness.png', 'chair_Wood_Roughness.png']);
  expect(sets.map((set) => materialOfSet(set, materials)?.name)).toEqual(['Old leather', undefined]);
});

test('the folders of a Windows path are no part of the name', () => {
  expect(textureSetsOf(['D:\\maps\\oak_BaseColor.png']).sets.map(({ stem }) => stem)).toEqual([['oak']]);
});
