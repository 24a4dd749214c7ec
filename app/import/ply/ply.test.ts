import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SAVED_FORMS, importInChunks } from '../testing/import-in-chunks';
import { png } from '../testing/tiny-files';
import { PLY_FORMATS, tinyPly } from '../testing/tiny-ply';
import { NumberList } from '../text/number-list';

const CORNERS = [
  [-1, -1, 0],
  [1, -1, 0],
  [1, 1, 0],
  [-1, 1, 0],
];
const XYZ = 'float x, float y, float z';
const INDICES = 'list uchar int vertex_indices';
const vertex = [XYZ, ...CORNERS];
const face = [INDICES, [3, 0, 1, 2], [3, 0, 2, 3]];
const TRIANGLES = [0, 1, 2, 0, 2, 3].map((index) => CORNERS[index]);

const read = (content, files = {}) => importInChunks({ 'model.ply': content, ...files });
const edited = (bytes, from, to) => Buffer.from(bytes.toString('latin1').replace(from, to), 'latin1');
const vertexWith = (properties, values) => [
  `${XYZ}, ${properties}`,
  ...CORNERS.map((corner) => [...corner, ...values]),
];

describe.each(PLY_FORMATS)('%s', (format) => {
  const first = async (elements) => (await read(tinyPly(format, elements))).objects[0];

  test.each(['char', 'short', 'int', 'float', 'double'])('positions may be of type %s', async (type) => {
    expect((await first({ vertex: [XYZ.replaceAll('float', type), ...CORNERS], face })).positions).toEqual(TRIANGLES);
  });

  test.each(['uchar uchar', 'ushort ushort', 'uint uint', 'int short', 'uchar float'])(
    'a list may be %s',
    async (types) => {
      expect((await first({ vertex, face: [`list ${types} vertex_index`, ...face.slice(1)] })).positions).toEqual(
        TRIANGLES,
      );
    },
  );

  test('types may go by their sizes', async () => {
    const bytes = edited(edited(tinyPly(format, { vertex, face }), /float /g, 'float32 '), 'uchar int', 'uint8 int32');
    expect((await read(bytes)).objects[0].positions).toEqual(TRIANGLES);
  });

  test('elements and properties come in any order, and unknown ones are reported', async () => {
    const { objects, warnings } = await read(
      tinyPly(format, {
        face: [`list uchar float weights, ${INDICES}, uchar flags`, [0, 3, 0, 1, 2, 7], [2, 9, 9, 3, 0, 2, 3, 7]],
        edge: ['list int short ends', [2, 0, 1], [1, 5]],
        vertex: [
          'float z, list uchar int links, double y, short x',
          ...CORNERS.map(([x, y, z], i) => [z, i, ...Array(i).fill(8), y, x]),
        ],
      }),
    );
    expect(objects[0].positions).toEqual(TRIANGLES);
    expect(warnings.join()).toMatch(/"links".*"weights", "flags".*"edge"/);
  });

  test('faces may differ in size', async () => {
    const faces = [INDICES, [3, 0, 1, 2], [4, 0, 1, 2, 3], [4, 0, 1, 2, 3], [3, 0, 2, 3]];
    const { positions } = await first({ vertex, face: faces });
    expect([positions.length, positions.slice(-3)]).toEqual([18, TRIANGLES.slice(3)]);
  });

  test('strips keep their winding, and start again at -1', async () => {
    const { positions } = await first({
      vertex,
      tristrips: ['list int int vertex_indices', [9, 0, 1, 3, 2, 2, -1, 1, 2, 0]],
    });
    expect(positions).toEqual([0, 1, 3, 3, 1, 2, 1, 2, 0].map((index) => CORNERS[index]));
  });

  test('doubles keep survey coordinates', async () => {
    const far = ['double x, double y, double z', ...CORNERS.map(([x, y]) => [4649776 + x / 1000, y, 0])];
    expect((await read(tinyPly(format, { vertex: far, face }))).fileBounds.max[0]).toBeCloseTo(4649776.001, 8);
  });

  test.each(['s t', 'u v', 'texture_u texture_v'])('normals are read, and UVs as %s', async (names) => {
    const properties = ['nx', 'ny', 'nz', ...names.split(' ')].map((name) => `float ${name}`).join(', ');
    const { normals, uvs } = await first({ vertex: vertexWith(properties, [0, 1, 0, 0.5, 0.25]), face });
    expect([...normals[0], ...uvs[0]]).toEqual([0, 1, 0, 0.5, 0.75]);
  });

  test.each([
    ['uchar', '', [255, 128, 0], [1, 0.216, 0]],
    ['uchar', 'diffuse_', [1, 1, 0], [0, 0, 0]],
    ['ushort', '', [65535, 32896, 0], [1, 0.216, 0]],
    ['float', '', [1, 0.502, 0], [1, 0.216, 0]],
    ['float', '', [255, 128, 0], [1, 0.216, 0]],
  ])('%s %scolours of %j are sRGB', async (type, prefix, values, linear) => {
    const properties = ['red', 'green', 'blue'].map((name) => `${type} ${prefix}${name}`).join(', ');
    const { colors, materials } = await first({ vertex: vertexWith(properties, values), face });
    expect([colors[0], materials[0].baseColor]).toEqual([linear, [1, 1, 1]]);
  });

  test('face colours win over vertex colours that are all the same', async () => {
    const rgb = 'uchar red, uchar green, uchar blue';
    const painted = [`${INDICES}, ${rgb}`, [3, 0, 1, 2, 255, 0, 0], [3, 0, 2, 3, 0, 0, 255]];
    const { colors } = await first({ vertex: vertexWith(rgb, [255, 255, 255]), face: painted });
    expect(colors.map(String)).toEqual([...Array(3).fill('1,0,0'), ...Array(3).fill('0,0,1')]);
  });

  test("MeshLab's textures go to their faces", async () => {
    const textured = [
      `${INDICES}, list uchar float texcoord, int texnumber`,
      [3, 0, 1, 2, 0, -1],
      [3, 0, 1, 2, 6, 0, 0, 1, 0, 1, 1, 1],
      [3, 0, 2, 3, 6, 0.5, 0, 1, 1, 0, 1, 0],
    ];
    const image = png(1, 1, [1, 2, 3, 255]);
    const bytes = tinyPly(format, { vertex, face: textured }, ['TextureFile a.png', 'TextureFile Old Oak.png']);
    const { objects, warnings } = await read(bytes, { 'a.png': image, 'Old Oak.png': image });
    expect(objects[0].materials.map(({ name, textures }) => [name, 'baseColor' in textures])).toEqual([
      ['Default', false],
      ['Old Oak', true],
      ['a', true],
    ]);
    expect([objects[0].uvs.slice(3).flat(), warnings]).toEqual([[0, 1, 1, 1, 1, 0, 0.5, 1, 1, 0, 0, 0], []]);
  });

  test.each([
    ['is empty', ''],
    ['is a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n'],
  ])('colours stay on the faces whose texture %s', async (_, content) => {
    const elements = {
      vertex: vertexWith('float s, float t, uchar red, uchar green, uchar blue', [0, 0, 255, 0, 0]),
      face: [`${INDICES}, int texnumber`, [3, 0, 1, 2, 0], [3, 0, 2, 3, 1]],
    };
    const bytes = tinyPly(format, elements, ['TextureFile a.png', 'TextureFile b.png']);
    const [{ colors, materials }] = (await read(bytes, { 'a.png': content, 'b.png': png(1, 1, [1, 2, 3, 255]) }))
      .objects;
    expect(colors.map(String)).toEqual([...Array(3).fill('1,0,0'), ...Array(3).fill('1,1,1')]);
    expect(materials[0].baseColor).toEqual([1, 1, 1]);
  });

  test.each([
    ['faces', { vertex, face: [INDICES, ...Array(100).fill(face[1])] }],
    ['vertices', { face, vertex: [...vertex, ...Array(100).fill([1, 2, 3])] }],
  ])('a file whose last %s are zeros is refused as unfinished', async (_, elements) => {
    const bytes = tinyPly(format, elements);
    await expect(read(bytes.fill(0, bytes.length - 300))).rejects.toThrow(/unfinished download/);
  });

  test('zeros after the last row, and faces of under three corners, do no harm', async () => {
    const bytes = tinyPly(format, { vertex, face: [INDICES, ...Array(20).fill([1, 0]), [0], face[1], [3, 2, 3, 0]] });
    expect((await read(bytes)).triangles).toBe(2);
    expect((await read(Buffer.concat([bytes, Buffer.alloc(100)]))).triangles).toBe(2);
  });

  test('a file that is cut inside its faces is refused before any row is stored', async () => {
    const bytes = tinyPly(format, { vertex, face: [INDICES, ...Array(100).fill([4, 0, 1, 2, 3])] });
    const reserve = vi.spyOn(NumberList.prototype, 'reserve');
    onTestFinished(() => reserve.mockRestore());
    await expect(read(bytes.subarray(0, -30))).rejects.toThrow(/cut short/);
    expect(reserve).not.toHaveBeenCalled();
  });

  test('data past what the header counts is reported', async () => {
    const { triangles, warnings } = await read(edited(tinyPly(format, { vertex, face }), 'face 2', 'face 1'));
    expect([triangles, warnings]).toEqual([1, [expect.stringContaining('more than its header accounts for')]]);
  });

  test.each([
    ['ends in its faces', (bytes) => bytes.subarray(0, -3), /cut short: it ends at face 2 of 2/],
    ['ends in its vertices', (bytes) => bytes.subarray(0, bytes.indexOf('end_header') + 20), /cut short/],
    ['ends in its header', (bytes) => bytes.subarray(0, 50), /cut short/],
    ['promises billions', (bytes) => edited(bytes, 'vertex 4', 'vertex 4000000000'), /promises/],
    [
      'promises billions of points',
      (bytes) => edited(edited(bytes, 'face 2', 'face 0'), 'vertex 4', 'vertex 4000000000'),
      /promises/,
    ],
    ['has a negative count', (bytes) => edited(bytes, 'vertex 4', 'vertex -4'), /line 3 of its header gives "-4"/],
    ['has an unknown type', (bytes) => edited(bytes, 'float y', 'real y'), /line 5 .* type "real"/],
    ['has no positions', (bytes) => edited(bytes, 'float y', 'float q'), /no x, y and z/],
    ['is a web page', () => '<html>', /not a PLY file/],
  ])('a file that %s is refused', async (_, damage, cause) => {
    await expect(read(damage(tinyPly(format, { vertex, face })))).rejects.toThrow(cause);
  });
});

test.each(['\r\n', '\r', '\n'])(
  'binary data that starts with a line feed follows header lines that end in %j',
  async (ending) => {
    const bytes = tinyPly('binary_little_endian', { mark: ['uchar a', [10]], vertex, face });
    const start = bytes.indexOf('end_header\n') + 'end_header\n'.length;
    const saved = Buffer.concat([edited(bytes.subarray(0, start), /\n/g, ending), bytes.subarray(start)]);
    expect((await read(saved)).objects[0].positions).toEqual(TRIANGLES);
  },
);

describe('text', () => {
  const TEXT = tinyPly(
    'ascii',
    { vertex: [XYZ, ...CORNERS.slice(1), [0.5, 0.25, 1]], face: [INDICES, [4, 0, 1, 2, 3]] },
    ['units: cm', 'from C:\\scans\\'],
  ).toString();

  test.each(Object.entries(SAVED_FORMS))('saved with %s reads the same', async (_, save) => {
    const { objects, warnings, model } = await read(save(TEXT));
    expect([objects, warnings, model.metresPerUnit.value]).toEqual([(await read(TEXT)).objects, [], 0.01]);
  });

  test('keeps more digits than its "float" would', async () => {
    const far = [XYZ, ...CORNERS.map(([x, y]) => [4649776 + x / 8, y, 0])];
    expect((await read(tinyPly('ascii', { vertex: far, face }))).fileBounds.max[0]).toBe(4649776.125);
  });

  test.each([
    ['1 oops 0', /line 13 has a word that is not a number for vertex 2 of 4/],
    ['1 1', /line 13 has too few numbers/],
  ])('with the row %j is refused', async (row, cause) => {
    await expect(read(TEXT.replace('\n1 1 0', `\n${row}`))).rejects.toThrow(cause);
  });
});
