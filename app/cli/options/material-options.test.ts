import { expect, test, vi } from 'vitest';
import { PRESETS } from '../../document/edits/presets';
import { materialValues } from '../../document/schemas';
import { cubes, mixedScene } from '../../document/testing/tiny-scene';
import { parseMaterial } from './material-flag';
import { withMaterials } from './material-options';

/** The materials of a scene in millimetres, by their ids, after these flags. */
function after(texts, scene = mixedScene(), warn = vi.fn()) {
  const material = texts.reduce((earlier, text) => parseMaterial(text, earlier), []);
  const { materials } = withMaterials({ ...scene, metresPerUnit: 0.001 }, { material }, warn);
  return Object.fromEntries(materials.map((one) => [one.id, one]));
}

const near = (...values) => values.map((value) => expect.closeTo(value, 9));

test('a preset goes on what it suits, and values after it change it', () => {
  const { skin, fur, smoke } = after(['marble', 'red-hair:melanin=0.5', 'Cloud:density=8']);
  expect([skin, fur, smoke]).toMatchObject([
    { name: 'skin', subsurface: 1, ior: 1.5 },
    { hair: true, melanin: 0.5, melaninRedness: 1 },
    { density: 8, baseColor: [1, 1, 1] },
  ]);
  expect(Object.values(after(['gold'])).map(({ metallic }) => metallic)).toEqual([1, 1, 0]);
});

test('values alone keep the rest of a material, and a name says which', () => {
  const own = after([]);
  expect(after(['name=S*n:base-color=#ff0000:alphaMode=mask:double-sided=off'])).toEqual({
    ...own,
    skin: { ...own.skin, baseColor: [1, 0, 0], alphaMode: 'mask', doubleSided: false },
  });
});

test("lengths are in the file's unit, angles in degrees, and the scale is a share of the object", () => {
  expect(after(['subsurface-radius=4,2,1:cuticle-tilt=9:absorption=2']).skin).toMatchObject({
    subsurfaceRadius: near(0.004, 0.002, 0.001),
    cuticleTilt: expect.closeTo(Math.PI / 20),
    absorption: near(2000, 2000, 2000),
  });
  expect(after(['subsurface-scale=0.1:subsurface-radius=4,2,1']).skin.subsurfaceRadius).toEqual(near(0.2, 0.1, 0.05));
});

test('a flag that finds no material gives a warning', () => {
  const warn = vi.fn();
  after(['smoke', 'name=tin:metallic=1', 'wax'], cubes([['a', [0, 0, 0]]]), warn);
  expect(warn.mock.calls.flat()).toEqual([expect.stringContaining('suits it'), expect.stringContaining('named "tin"')]);
});

test.each([
  ['', /Start with a value/],
  ['skin:wax', /In "wax": The keys are name, base-color/],
  ['melanin=2', /In "melanin=2": Give a number from 0 to 1/],
  ['hair=maybe', /on or off/],
  ['base-color=1,1', /In "base-color=1,1"/],
  ['base-color=2', /In "base-color=2"/],
  ['alpha-mode=clear', /opaque/],
  ['cuticle-tilt=12', /from -11 to 11/],
  ['constructor=1', /The keys are/],
])('"%s" is refused', (text, cause) => {
  expect(() => parseMaterial(text)).toThrow(cause);
});

test('every preset has a word, and can be saved in a project', () => {
  for (const preset of PRESETS) {
    expect(parseMaterial(preset.name.toLowerCase().replaceAll(' ', '-'))[0].preset).toBe(preset);
    expect(materialValues.parse(preset.values)).toEqual(preset.values);
  }
});
