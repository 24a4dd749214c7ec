import { describe, expect, test } from 'vitest';
import { SAVED_FORMS, importInChunks } from '../testing/import-in-chunks';
import { binaryStl, textStl } from '../testing/tiny-stl';
import { Welder } from './welder';

const SQUARE = [
  [-1.5, -1, 0, 1.5, -1, 0, 1.5, 1, 0],
  [-1.5, -1, -0, 1.5, 1, 0, -1.5, 1, 0],
];

const read = (content) => importInChunks({ 'model.stl': content });

describe('binary', () => {
  test.each([
    ['a title that starts with "solid"', binaryStl(SQUARE, { title: 'solid part\n facet normal' }), []],
    ['a count of zero', binaryStl(SQUARE, { count: 0 }), [/counts 0 triangles, but it holds 2/]],
    ['too low a count', binaryStl(SQUARE, { title: 'solid', count: 1 }), [/counts 1 triangle, but it holds 2/]],
    [
      'trailing bytes',
      Buffer.concat([binaryStl(SQUARE, { title: 'solid' }), Buffer.from('endsolid')]),
      [/8 bytes after/],
    ],
  ])('with %s is read and welded', async (_, bytes, expected) => {
    const { objects, warnings } = await read(bytes);
    expect(objects[0].positions.flat()).toEqual(SQUARE.flat().map((value) => value + 0));
    expect([objects[0].vertices, objects[0].normals[0]]).toEqual([4, [0, 0, 1]]);
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test.each([
    ['ends in a triangle', binaryStl(SQUARE, { title: 'solid' }).subarray(0, -7), /cut short.*2 triangles/],
    ['ends in its header', binaryStl(SQUARE).subarray(0, 40), /cut short/],
    ['promises billions', binaryStl(SQUARE, { count: 4e9 }), /promises/],
    ['is a web page', `<html>${'<p>Not found</p>'.repeat(9)}`, /not an STL file/],
  ])('that %s is refused', async (_, bytes, cause) => {
    await expect(read(bytes)).rejects.toThrow(cause);
  });

  test.each([
    ['VisCAM', { attributes: [0x8000 | (31 << 10), 0] }, [1, 0, 0, 0.6, 0.6, 0.6]],
    ['Materialise', { title: 'COLOR=\0\x80\0\xff', attributes: [31, 0x8000] }, [1, 0, 0, 0, 0.216, 0]],
  ])('has the facet colours of %s', async (_, options, expected) => {
    const [{ colors, materials }] = (await read(binaryStl(SQUARE, options))).objects;
    expect([[...colors[0], ...colors[3]], materials[0].baseColor]).toEqual([expected, [1, 1, 1]]);
  });

  test('may give a colour and a unit for the whole part', async () => {
    const { objects, model } = await read(binaryStl(SQUARE, { title: 'UNITS=inch COLOR=\0\0\xff\xff' }));
    expect([objects[0].colors, objects[0].materials[0].baseColor]).toEqual([[], [0, 0, expect.closeTo(1)]]);
    expect(model.metresPerUnit).toEqual({ value: 0.0254, from: 'file' });
  });

  test.each([0, 20])('whose last triangles are zeros, but for %i bytes, opens without them', async (kept) => {
    const bytes = binaryStl(Array.from({ length: 10 }, (_, i) => [1, 1, i + 1, 2, 1, i + 1, 1, 2, i + 1]));
    const { triangles, fileBounds, warnings } = await read(Buffer.from(bytes).fill(0, 84 + 5 * 50 + kept));
    expect([triangles, fileBounds.min]).toEqual([5, [1, 1, 1]]);
    expect(warnings).toEqual([expect.stringMatching(/last 5 triangles.*unfinished download/)]);
  });

  test.each([0, 84])('that is zeros from byte %i on is refused', async (start) => {
    await expect(read(Buffer.from(binaryStl(SQUARE)).fill(0, start))).rejects.toThrow(/unfinished download/);
  });

  test('padded with blanks has no colours', async () => {
    expect((await read(binaryStl(SQUARE, { attributes: [0x2020, 0x2020] }))).objects[0].colors).toEqual([]);
  });
});

describe('text', () => {
  const TEXT = textStl('part', SQUARE);
  const FORMS = {
    ...SAVED_FORMS,
    'no line breaks': (text) => text.replaceAll('\n', ' '),
    'a blank after "end"': (text) => text.replaceAll('end', 'end '),
    'a name padded with zeros': (text) => text.replace('part', 'part\0\0\0'),
  };

  test.each(Object.entries(FORMS))('saved with %s reads as the binary file does', async (_, save) => {
    const { objects, warnings } = await read(save(TEXT));
    expect([objects, warnings]).toEqual([[{ ...(await read(binaryStl(SQUARE))).objects[0], id: 'part' }], []]);
  });

  test('has an object for each solid with facets', async () => {
    const quad = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
    const { objects } = await read(
      textStl('a vertex', [SQUARE[0]]) + textStl('none', []) + textStl('', [quad, SQUARE[1]]),
    );
    expect(objects.map(({ id, positions }) => [id, positions.length])).toEqual([
      ['a vertex', 3],
      ['model', 9],
    ]);
  });

  test.each([
    ['Unit M', false],
    ['part, units: m', true],
  ])('whether the name %j states a unit: %s', async (name, isStated) => {
    expect((await read(textStl(name, SQUARE))).model.metresPerUnit.from === 'file').toBe(isStated);
  });

  test('keeps survey coordinates', async () => {
    const { fileBounds } = await read(textStl('a', [[4649776.001, 0, 0, 4649776.002, 0, 0, 4649776.001, 1, 0]]));
    expect(fileBounds.max[0] - fileBounds.min[0]).toBeCloseTo(0.001, 8);
  });

  test('loses only the facet of a vertex that cannot be read', async () => {
    const { triangles, warnings } = await read(TEXT.replace('1.5 1 0', '1.5 x 0'));
    expect([triangles, warnings[0]]).toEqual([1, expect.stringContaining('line 6')]);
  });

  test('is refused if it ends in a facet, and reported if it ends after one', async () => {
    await expect(read(TEXT.slice(0, TEXT.lastIndexOf('vertex') + 9))).rejects.toThrow(/cut short/);
    await expect(read('solid part\n')).rejects.toThrow(/cut short/);
    expect((await read(TEXT.replace('endsolid part', ''))).warnings[0]).toMatch(/may be cut short/);
  });
});

test.each([Float32Array, Float64Array])('the welder finds each position again as its table grows', (type) => {
  const COUNT = 5000;
  const points = type.from({ length: COUNT * 3 }, (_, i) => (i % 3 === 1 ? Math.floor(i / 3) : 7));
  const welder = new Welder(type);
  welder.add(points.slice(), 0);
  welder.add(points.slice(), 0);
  expect(welder.positions.view()).toEqual(points);
  expect(welder.corners.view()).toEqual(Uint32Array.from({ length: COUNT * 2 }, (_, i) => i % COUNT));
});
