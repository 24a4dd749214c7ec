import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { png, scratchFolder } from '../testing/tiny-files';
import { TWO_QUADS, boundsOf, fixture, idsOf, importFiles, importStage, layer } from '../testing/tiny-usd';
import { readCrate } from './crate/read-crate';
import { readText } from './text/read-text';

const PAINT = png(1, 1, [255, 0, 0, 255]);
const SIDE_FILES = { 'part.usda': fixture('part.usda'), 'paint.png': PAINT };
const SAMPLE = fixture('sample.usda').toString();

const picture = ({ instances, materials, cameras, fileBounds, upAxis, metresPerUnit, warnings }) => ({
  instances,
  materials,
  cameras,
  fileBounds,
  upAxis,
  metresPerUnit,
  warnings,
});

function rangeOf(content) {
  return { file: scratchFolder().write('layer', content), start: 0, size: Buffer.byteLength(content) };
}

describe('a crate file', () => {
  test.each([undefined, 0.7])('gives the same scene as its text twin at time %s', async (time) => {
    const text = await importFiles({ 'a.usd': SAMPLE, ...SIDE_FILES }, { time });
    const crate = await importFiles({ 'a.usd': fixture('sample.usdc'), ...SIDE_FILES }, { time });
    expect(idsOf(text)).toEqual([
      ...['Part/Wedge', 'Rig/Skin', 'World/Box', 'World/Loaded/Wedge', 'World/Referenced/Wedge'],
      ...['World/Scatter[0]/Tile', 'World/Scatter[2]/Tile', 'World/Strip'],
    ]);
    expect(text).toMatchObject({ upAxis: 'z', metresPerUnit: 0.1, warnings: [], textures: { length: 1 } });
    expect(text.models[0].animations).toEqual([{ name: 'Stage', start: 0, end: 2 }]);
    expect(picture(crate)).toEqual(picture(text));
  });

  test('holds the same values as its text twin, however they are packed', () => {
    const valuesOf = ({ root }) => {
      const { properties } = root.children.get('World').children.get('Strip');
      return Object.fromEntries([...properties].map(([name, { value }]) => [name, value?.() && [...value()]]));
    };
    const values = valuesOf(readCrate(rangeOf(fixture('sample.usdc'))));
    expect(values).toMatchObject({ pair: [0.5, 1.5], normals: null, holeIndices: [], longs: { 7: 7e9, 15: -15 } });
    expect(values).toEqual(valuesOf(readText(rangeOf(SAMPLE))));
  });

  test.each(['0.0.1', '0.2.0', '0.4.0'])('of version %s is read', async (version) => {
    const crate = await importFiles({ 'a.usdc': fixture(`part-${version}.usdc`) }, { time: 1 });
    expect(boundsOf(crate)).toEqual([0, 4.8, 0, 1, 4.8, 1]);
    expect(picture(crate)).toEqual(picture(await importFiles({ 'a.usda': fixture('part.usda') }, { time: 1 })));
  });

  test('that is cut short, or promises more than it holds, is refused', async () => {
    const bytes = fixture('sample.usdc');
    await expect(importFiles({ 'a.usdc': bytes.subarray(0, 2000) })).rejects.toThrow('it is cut short');
    const tokens = Number(bytes.readBigInt64LE(bytes.lastIndexOf('TOKENS') + 16));
    bytes.writeBigInt64LE(400_000_000n, tokens + 8);
    await expect(importFiles({ 'a.usdc': bytes })).rejects.toThrow('promises more than its compressed data can hold');
  });
});

describe('a text layer', () => {
  test.each([
    ['a byte-order mark and CRLF', `\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`],
    ['CR', SAMPLE.replaceAll('\n', '\r')],
    ['tabs, and empty lines', `\n${SAMPLE.replaceAll('    ', '\t').replaceAll('\n', '\n\n').trimEnd()}`],
    ['comments', SAMPLE.replaceAll('{\n', '{ # }\n // "\n /* ]\n*/').replaceAll('), (', '), /* ) */ (')],
    ['one line', SAMPLE.replaceAll('\n', ' ').replace('1.0', '1.0\n')],
  ])('reads the same with %s', async (_, text) => {
    const clean = await importFiles({ 'a.usda': SAMPLE, ...SIDE_FILES });
    expect(picture(await importFiles({ 'a.usda': text, ...SIDE_FILES }))).toEqual(picture(clean));
  });

  test('reads numbers and strings that cross the edge of its window', () => {
    const numbers = Array.from({ length: 50_000 }, (_, i) => Math.sin(i) * 10 ** ((i % 30) - 12));
    const long = 'é'.repeat(400_000);
    const { root } = readText(rangeOf(layer(`def "A" { double[] a = [${numbers}]\n string b = """${long}""" }`)));
    const { properties } = root.children.get('A');
    expect(properties.get('a').value()).toEqual(Float64Array.from(numbers));
    expect(properties.get('b').value()).toEqual([long]);
  });

  test('may use the early names of types', async () => {
    const mesh = TWO_QUADS.replace('point3f', 'PointFloat').replace('int[] faceVertexI', 'PointIndex[] faceVertexI');
    expect(boundsOf(await importStage(`def Mesh "A" {${mesh}}`))).toEqual([0, 0, 0, 2, 1, 0]);
  });

  test.each([
    [layer('def Mesh "A" { point3f[] points = [(0, 0, 0), (1,'), 'it is cut short'],
    [
      layer('def Mesh "A" { point3f[] points = [(0, 0)] }'),
      'line 6: a value of this type needs 3 numbers, and this has 2',
    ],
    [layer('def Cube "A" { double size = 1.2.3 }'), 'line 6: "1.2.3" is not a number'],
    [layer('def Cube "A {}'), 'line 6: this string is not closed'],
    [layer('def "A" {}\ndef "A" {}'), 'line 7: the prim "/A" is written twice'],
    [layer('def "A" {'.repeat(2000)), 'levels of prims, and the limit is 1,024'],
    [Buffer.from(`\ufeff${layer('')}`, 'utf16le'), 'it is UTF-16 text'],
    ['solid cube', 'it is not USD'],
  ])('that is unsound is refused with the cause (%#)', async (text, cause) => {
    await expect(importFiles({ 'a.usda': text })).rejects.toThrow(cause);
  });
});

describe('a package', () => {
  const usdz = zipSync(
    { 'top/scene.usdc': fixture('sample.usdc'), 'top/part.usda': fixture('part.usda'), 'top/paint.png': PAINT },
    { level: 0 },
  );

  test('shows its first layer, also from inside another', async () => {
    const loose = picture(await importFiles({ 'a.usda': SAMPLE, ...SIDE_FILES }));
    expect(picture(await importFiles({ 'a.usdz': usdz }))).toEqual(loose);
    expect(picture(await importFiles({ 'a.usdz': zipSync({ 'inner.usdz': usdz }) }))).toEqual(loose);
  });

  test('can be referred to, whole or by a member', async () => {
    const body = 'def "A" (references = @p.usdz@) {}\ndef "B" (references = @p.usdz[top/part.usda]@) {}';
    const scene = await importStage(body, { 'p.usdz': usdz });
    expect(idsOf(scene)).toEqual(expect.arrayContaining(['A/Strip', 'B/Wedge']));
    expect(scene).toMatchObject({ warnings: [], textures: { length: 1 } });
  });

  test('with no layer is refused', async () => {
    await expect(importFiles({ 'a.usdz': zipSync({ 'paint.png': PAINT }) })).rejects.toThrow('no USD layer');
  });
});
