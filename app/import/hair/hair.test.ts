import { describe, expect, test } from 'vitest';
import { notesOf, strandsOf } from '../testing/import-strands';
import { hairFile } from '../testing/tiny-hair';
import { boundsOf, importFiles } from '../testing/tiny-usd';

const LONG = [0, 0, 0, 0, 0, 1, 0, 1, 2];
const SHORT = [1, 0, 0, 1, 0, 1];
const open = (bytes, choices) => importFiles({ 'wig.hair': bytes }, choices);
const read = (hair, choices) => open(hairFile(hair), choices);
const withWord = (bytes, at, value) => {
  bytes.writeUInt32LE(value, at);
  return bytes;
};

/** Of sRGB, in linear light. */
const HALF = expect.closeTo(0.214, 4);

test('every array is read, thickness is a diameter, and colours are sRGB', async () => {
  const colors = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0.5, 0.5, 0.5, 2, -1, 0];
  const thickness = [0.4, 0.2, 0, 0.5, 0.5];
  const scene = await read({ strands: [LONG, SHORT], thickness, transparency: [9, 9, 9, 9, 9], colors });
  const [long, short] = strandsOf(scene);
  expect([long.positions.flat(), short.positions.flat()]).toEqual([LONG, SHORT]);
  expect([...long.radii, ...short.radii]).toEqual([0.2, 0.1, 0, 0.25, 0.25]);
  expect(short.colors.flat()).toEqual([HALF, HALF, HALF, 1, 1, 0, 0, 1]);
  expect(boundsOf(scene)).toEqual([-0.2, -0.25, -0.25, 1.25, 1, 2]);
  expect(scene).toMatchObject({ upAxis: 'z', counts: { curves: 2 }, instances: [{ id: 'wig' }], warnings: [] });
  expect(scene.materials).toMatchObject([{ hair: true, baseColor: [1, 1, 1] }]);
  expect(scene.materials[0].melanin).toBeUndefined();
});

test('the header stands in for the arrays that are not there', async () => {
  const scene = await read({ strands: [SHORT, LONG.slice(3)], segments: 1, defaults: [0.5, 0, 1, 0.5, 0.25] });
  expect(strandsOf(scene)).toMatchObject([0, 1].map(() => ({ radii: [0.25, 0.25], colors: undefined })));
  expect(scene.materials).toMatchObject([{ hair: true, baseColor: [1, HALF, expect.closeTo(0.0509, 4)] }]);
});

test.each([
  ['white', { defaults: [1, 0, 1, 1, 1] }],
  ['a blank header', { defaults: [0, 0, 0, 0, 0] }],
  ['an array of white', { colors: [1, 1, 1, 1, 1, 1], defaults: [1, 0, 1, 0, 0] }],
])('hair whose colour is %s is brown', async (_, hair) => {
  const scene = await read({ strands: [SHORT], ...hair });
  expect(scene.materials).toMatchObject([{ hair: true, baseColor: [1, 1, 1], melanin: 0.5 }]);
  expect([scene.warnings, strandsOf(scene)[0].colors]).toEqual([[], undefined]);
});

describe('repairs', () => {
  test.each([
    ['a point that is no number', { strands: [[...SHORT, NaN, 0, 0, ...LONG]] }, [2, 3], /cut its curves at 1 point/],
    ['a point too far away', { strands: [[...LONG, 1e30, 0, 0, 5, 5, 5]] }, [3], /cut its curves at 1 point/],
    ['a lone point', { strands: [[7, 7, 7], SHORT] }, [2], /1 curve with fewer than two points/],
    ['a repeated point', { strands: [[0, 0, 0, ...LONG]] }, [3], /1 segment of no length/],
    ['a strand of no width', { strands: [SHORT, LONG], thickness: [0, 0, 1, 1, 0] }, [3], /1 curve of no width/],
    ['a negative width', { strands: [LONG], thickness: [-1, -1, -1] }, [3], /negative widths/],
    ['a width that is no number', { strands: [LONG], thickness: [1, NaN, Infinity] }, [3], /replaced widths/],
    ['a colour that is no number', { strands: [SHORT], colors: [0, 0, 0, NaN, 1, 0] }, [2], /replaced colours/],
  ])('%s', async (_, hair, sizes, warning) => {
    const scene = await read(hair);
    expect(strandsOf(scene).map(({ radii }) => radii.filter(Number.isFinite).length)).toEqual(sizes);
    expect(scene.warnings).toEqual([expect.stringMatching(warning)]);
    expect(Math.max(...boundsOf(scene))).toBeLessThan(3);
  });

  test('widths that are all zero are no widths', async () => {
    const scene = await read({ strands: [SHORT], thickness: [0, 0] });
    expect(strandsOf(scene)[0].radii).toEqual([0.001, 0.001]);
    expect(notesOf(scene)).toContain('drawn 0.002 units wide');
  });

  test('points of no strand and unknown arrays are reported', async () => {
    const scene = await open(withWord(hairFile({ strands: [LONG], segments: 1 }), 12, 2 + 32));
    expect(scene.warnings.join()).toMatch(/arrays after the colours.*1 point of no strand/);
  });

  test('a file with no strands is an empty scene', async () => {
    expect((await read({ strands: [] })).warnings.join()).toContain('no triangles, points, curves');
  });
});

test.each([
  ['another format', () => Buffer.from('hair { length 3 }'), /does not begin with HAIR/],
  ['half a header', (bytes) => bytes.subarray(0, 60), /cut short/],
  ['a missing end', (bytes) => bytes.subarray(0, -1), /cut short: its header promises 164 bytes/],
  ['no points', (bytes) => withWord(bytes, 12, 0), /no array of points/],
  ['too many strands for its points', (bytes) => withWord(bytes, 4, 4e9), /need 12,000,000,000 points/],
  ['too many points', (bytes) => withWord(bytes, 8, 4e9), /the limit is 100,000,000/],
])('%s is refused', async (_, damage, cause) => {
  await expect(open(damage(hairFile({ strands: [LONG], segments: 2 })))).rejects.toThrow(cause);
});
