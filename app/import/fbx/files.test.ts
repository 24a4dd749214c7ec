import { describe, expect, test } from 'vitest';
import { png } from '../testing/tiny-files';
import { LEGACY_SAMPLE } from './testing/legacy-sample';
import { ENCODINGS, binaryFbx, textFbx } from './testing/encode-fbx';
import { TinyFbx, cornersOf, doubles, importFbx, ints } from './testing/tiny-fbx';

function triangleFile() {
  const file = new TinyFbx();
  file.mesh('a "b" é', { 'Lcl Translation': [1.5, -2e-3, 0] });
  return file.records();
}
const CORNERS = [
  [1.5, -0.002, 0],
  [2.5, -0.002, 0],
  [1.5, 0.998, 0],
];

describe.each(ENCODINGS)('$label', ({ encode }) => {
  test('gives the mesh its name and place', async () => {
    const scene = await importFbx(encode(triangleFile()));
    expect(scene.instances[0].id).toBe('a "b" é');
    expect(cornersOf(scene).positions).toEqual(CORNERS);
    expect(scene.warnings).toEqual([]);
  });

  test('reads arrays that span many pieces', async () => {
    const count = 60_000;
    const file = new TinyFbx();
    const vertices = Array.from({ length: count * 3 }, (_, i) => i / 7);
    file.mesh('long', {}, [doubles('Vertices', vertices), ints('PolygonVertexIndex', [0, 43_690, -count])]);
    const { fileBounds } = await importFbx(encode(file.records()));
    fileBounds.max.forEach((value, axis) => expect(value).toBeCloseTo(vertices.at(axis - 3), 2));
  });

  test('is refused wherever it is cut', async () => {
    const bytes = encode(triangleFile());
    for (let size = 10; size < bytes.length - 1; size += 23) {
      await expect(importFbx(bytes.subarray(0, size)), `${size} bytes`).rejects.toThrow(/cut short/);
    }
  });
});

describe('text', () => {
  const text = textFbx(triangleFile());

  test.each([
    ['a byte-order mark and CRLF', `\ufeff${text.replaceAll('\n', '\r\n')}`],
    ['CR alone', text.replaceAll('\n', '\r')],
    ['no first comment and no last newline', text.slice(text.indexOf('\n')).trim()],
    ['wrapped arrays with comments', text.replace('0,0,0,1', '0,0 ; the first\n,0,+1.0E+000')],
  ])('reads the same with %s', async (_, content) => {
    expect(cornersOf(await importFbx(content)).positions).toEqual(CORNERS);
  });

  test.each([
    ['*9', '*4000000000', /line 23, an array promises 4,000,000,000 numbers in \d+ bytes/],
    ['*9', '*10', /line 23, an array promises 10 numbers, and has 9/],
    ['0,0,0,1', '0,0,zero,1', /line 24, "zero" is not a number/],
    ['7400', '5800', /older than FBX 6; export it/],
  ])('names the fault when %s becomes %s', async (from, to, message) => {
    await expect(importFbx(text.replace(from, to))).rejects.toThrow(message);
  });

  test('leaves out a face with a corner that C printed as NaN', async () => {
    const scene = await importFbx(text.replace('0,0,0,1', '0,-1.#IND,0,1'));
    expect(scene.counts.triangles).toBe(0);
  });

  test('tells UTF-16 and other files from FBX', async () => {
    await expect(importFbx(Buffer.from(`\ufeff${text}`, 'utf16le'))).rejects.toThrow(/UTF-16/);
    await expect(importFbx('v 0 0 0\n')).rejects.toThrow(/not an FBX file/);
  });
});

describe('binary', () => {
  const changed = (after: string, skip: number, value: number) => {
    const bytes = binaryFbx(triangleFile(), 7400, true);
    bytes.writeUInt32LE(value, bytes.indexOf(after) + skip);
    return bytes;
  };

  test.each([
    ['a record that points back', changed('Objects', -13, 27), /does not fit its place/],
    ['a record that leaves its parent', changed('Vertices', -13, 1e6), /does not fit its place/],
    ['a wild array length', changed('Vertices', 9, 4e9), /promises 4,000,000,000 numbers in \d+ bytes/],
    ['an array that unpacks short', changed('Vertices', 9, 12), /holds less/],
    ['an array that unpacks long', changed('Vertices', 9, 6), /cannot be unpacked/],
    ['broken deflate data', changed('Vertices', 21, 0), /cannot be unpacked/],
    ['zero bytes turned into spaces', binaryFbx(triangleFile(), 7400, true).map((byte) => byte || 32), /sent as text/],
  ])('refuses %s', async (_, bytes, message) => {
    await expect(importFbx(bytes)).rejects.toThrow(message);
  });

  test('refuses a large array whose deflate data is broken', async () => {
    const file = new TinyFbx();
    file.mesh('long', {}, [
      doubles(
        'Vertices',
        Array.from({ length: 30_000 }, (_, i) => Math.sqrt(i)),
      ),
      ints('PolygonVertexIndex', [0, 1, ~2]),
    ]);
    const bytes = binaryFbx(file.records(), 7500, true);
    bytes.fill(0xff, bytes.indexOf('Vertices') + 100, bytes.indexOf('Vertices') + 200);
    await expect(importFbx(bytes)).rejects.toThrow(/it is damaged/);
  });
});

test('reads version 6.1, and says that its animation is not', async () => {
  const scene = await importFbx(LEGACY_SAMPLE, {}, { 'red.png': png(1, 1, [255, 0, 0, 255]) });
  expect(cornersOf(scene).positions).toEqual([
    [0, 0, 5],
    [1, 0, 5],
    [0, 2, 5],
  ]);
  expect(Object.keys(scene.materials[0].textures)).toEqual(['baseColor']);
  expect(scene.cameras).toEqual([]);
  expect(scene.warnings).toEqual([expect.stringContaining('animation is not read from FBX 6')]);
});
