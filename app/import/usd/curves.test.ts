import { describe, expect, test } from 'vitest';
import { notesOf, strandsOf } from '../testing/import-strands';
import { png } from '../testing/tiny-files';
import { TWO_QUADS, fixture, idsOf, importFiles, importStage } from '../testing/tiny-usd';

const ZIGZAG = [
  [0, 0],
  [1, 2],
  [2, -1],
  [3, 3],
  [4, 0],
  [5, 1],
  [6, 0],
];
const tuples = (rows) => `[${rows.map((row) => `(${row.join(', ')})`).join(', ')}]`;
const flat = (rows) => tuples(rows.map(([x, y]) => [x, y, 0]));
const curves = (points, more = '', { type = 'BasisCurves', counts = [points.length], name = 'C' } = {}) =>
  `def ${type} "${name}" {\nint[] curveVertexCounts = [${counts}]\npoint3f[] points = ${flat(points)}\n${more}\n}\n`;
const form = (basis, wrap = 'nonperiodic') =>
  `token ${basis === 'linear' ? 'type' : 'basis'} = "${basis}"\ntoken wrap = "${wrap}"\n`;
const primvar = (declaration, values, interpolation) =>
  `${declaration} = ${values} (interpolation = "${interpolation}")\n`;
const widths = (values, interpolation) => primvar('float[] widths', `[${values}]`, interpolation);
const read = async (...stage) => strandsOf(await importStage(curves(...stage)));

const mix = (a, b, t) => a.map((value, k) => value + t * (b[k] - value));
const distance = (a, b) => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
const casteljau = (points, t) =>
  points.length === 1
    ? points[0]
    : casteljau(
        points.slice(1).map((point, at) => mix(points[at], point, t)),
        t,
      );
/** Each basis by its Bezier points, which shares nothing with the importer's matrices. */
const AS_BEZIER = {
  bezier: (points) => points,
  catmullRom: ([a, b, c, d]) => [b, b.map((v, k) => v + (c[k] - a[k]) / 6), c.map((v, k) => v - (d[k] - b[k]) / 6), c],
  bspline: ([a, b, c, d]) => {
    const [near, far] = [mix(b, c, 1 / 3), mix(b, c, 2 / 3)];
    return [mix(mix(a, b, 2 / 3), near, 0.5), near, far, mix(far, mix(c, d, 1 / 3), 0.5)];
  },
};

function exactCurve(points, basis) {
  const samples = [];
  for (let first = 0; first + 4 <= points.length; first += basis === 'bezier' ? 3 : 1) {
    const bezier = AS_BEZIER[basis](points.slice(first, first + 4));
    for (let step = 0; step <= 1000; step++) samples.push(casteljau(bezier, step / 1000));
  }
  return samples;
}

/** It has the curve's ends, and the middle of each segment is as near the curve as its vertices. */
function expectToFollow({ positions }, exact) {
  const middles = positions.slice(1).map((point, at) => mix(point, positions[at], 0.5));
  const gaps = [...positions, ...middles].map((point) =>
    exact.reduce((least, other) => Math.min(least, distance(point, other)), Infinity),
  );
  expect(Math.max(...gaps)).toBeLessThan(0.01);
  expect(distance(positions[0], exact[0]) + distance(positions.at(-1), exact.at(-1))).toBeLessThan(1e-4);
}

describe('shapes', () => {
  const six = ZIGZAG.slice(0, 6);
  const pinned = [mix(ZIGZAG[1], ZIGZAG[0], 2), ...ZIGZAG, mix(ZIGZAG[5], ZIGZAG[6], 2)];

  test.each([
    ['bezier', 'nonperiodic', ZIGZAG, ZIGZAG],
    ['bezier', 'pinned', ZIGZAG, ZIGZAG],
    ['bezier', 'periodic', six, [...six, six[0]]],
    ...['bspline', 'catmullRom'].flatMap((basis) => [
      [basis, 'nonperiodic', ZIGZAG, ZIGZAG],
      [basis, 'pinned', ZIGZAG, pinned],
      [basis, 'periodic', six, [...six, ...six.slice(0, 3)]],
    ]),
  ])('%s, %s', async (basis, wrap, points, unpacked) => {
    const strands = await read([...points, ...points], form(basis, wrap), { counts: [points.length, points.length] });
    expect(strands).toEqual([strands[0], strands[0]]);
    expectToFollow(strands[0], exactCurve(unpacked, basis));
  });

  test.each([
    ['nonperiodic', [0, 1, 2]],
    ['periodic', [0, 1, 2, 0]],
  ])('linear, %s', async (wrap, xs) => {
    const [{ positions }] = await read(ZIGZAG.slice(0, 3), form('linear', wrap));
    expect(positions.map(([x]) => x)).toEqual(xs);
  });

  test('Hermite, whose widths run straight', async () => {
    const more = `vector3f[] tangents = [(3, 6, 0), (3, -9, 0), (3, -3, 0)]\n${widths([2, 4, 6], 'vertex')}`;
    const [strand] = await read([ZIGZAG[0], ZIGZAG[3], ZIGZAG[6]], more, { type: 'HermiteCurves' });
    expectToFollow(strand, exactCurve(ZIGZAG.with(2, [2, 6]), 'bezier'));
    expect(strand.radii).toEqual(strand.positions.map(([x]) => expect.closeTo(1 + x / 3, 4)));
  });

  test('NURBS with even knots are B-splines, within their range', async () => {
    const more =
      'int[] order = [4]\ndouble[] knots = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]\ndouble2[] ranges = [(4, 6.5)]';
    const [strand] = await read(ZIGZAG, more, { type: 'NurbsCurves' });
    expectToFollow(strand, exactCurve(ZIGZAG, 'bspline').slice(1001, 2 * 1001 + 1001 + 501));
  });

  test('a rational arc is round, and turns about three degrees at a vertex', async () => {
    const { positions } = strandsOf(await importFiles({ 'a.usda': fixture('curves.usda') })).at(-1);
    for (const [x, y] of positions) expect(Math.hypot(x, y)).toBeCloseTo(1, 4);
    expect(Math.abs(positions.length - 31)).toBeLessThanOrEqual(2);
  });

  test('a straight span is one segment, and one of repeated points is none', async () => {
    const points = [0, 0, 0, 0, 3, 3, 3].map((x) => [x, x]);
    const scene = await importStage(curves(points, form('bspline')));
    expect([scene.meshes[0].strands.segments, scene.warnings]).toEqual([3, []]);
  });

  test('many curves are cut more coarsely', async () => {
    const many = Array.from({ length: 40_000 }, () => ZIGZAG.slice(0, 4).map(([x, y]) => [x, y / 9]));
    const perStrand = async (some) => {
      const scene = await importStage(curves(some.flat(), '', { counts: some.map(() => 4) }));
      return scene.meshes[0].strands.segments / some.length;
    };
    expect((await perStrand(many)) / (await perStrand(many.slice(0, 1)))).toBeCloseTo(0.5, 1);
  });
});

describe('primvars', () => {
  const ends = (values) => [values[0], values.at(-1)];
  const twice = (more) => read([...ZIGZAG, ...ZIGZAG], more, { counts: [7, 7] });

  test.each([
    ['constant', [2], [1, 1, 1, 1]],
    ['uniform', [2, 4], [1, 1, 2, 2]],
    ['varying', [2, 9, 4, 6, 9, 8], [1, 2, 3, 4]],
    ['faceVarying', [2, 9, 4, 6, 9, 8], [1, 2, 3, 4]],
    ['vertex', [2, 1, 1, 1, 1, 1, 4, 6, 1, 1, 1, 1, 1, 8], [1, 2, 3, 4]],
  ])('%s widths, colours and UVs', async (interpolation, values, expected) => {
    const material = `rel material:binding = </C/M>
      def Material "M" {
        token outputs:surface.connect = </C/M/S.outputs:surface>
        def Shader "S" {
          token info:id = "UsdPreviewSurface"
          color3f inputs:diffuseColor.connect = </C/M/T.outputs:rgb>
        }
        def Shader "T" {\ntoken info:id = "UsdUVTexture"\nasset inputs:file = @a.png@\n}
      }\n`;
    const uvs = primvar('texCoord2f[] primvars:st', tuples(values.map((v) => [0, v / 2])), interpolation);
    const colors = primvar('color3f[] primvars:displayColor', tuples(values.map((v) => [v / 20, 0, 0])), interpolation);
    const stage = curves([...ZIGZAG, ...ZIGZAG], material + uvs + widths(values, interpolation), { counts: [7, 7] });
    const textured = await importStage(stage, { 'a.png': png(1, 1, [9, 9, 9, 255]) });
    expect([textured.report, textured.materials[0].name]).toEqual([[], 'M']);
    expect(strandsOf(textured).flatMap(({ radii }) => ends(radii))).toEqual(expected);
    expect(strandsOf(textured).flatMap(({ uvs }) => ends(uvs).map(([, v]) => 1 - v))).toEqual(expected);

    const colored = await importStage(curves([...ZIGZAG, ...ZIGZAG], colors, { counts: [7, 7] }));
    const reds = strandsOf(colored).flatMap(({ colors = [[1]] }) => ends(colors).map(([red]) => red));
    expect(reds.map((red) => Math.round(10 * red * colored.materials[0].baseColor[0]))).toEqual(expected);
  });

  test('a varying width goes round a ring, and a vertex width bulges a straight span', async () => {
    const [ring] = await read(ZIGZAG.slice(0, 3), form('linear', 'periodic') + widths([2, 4, 6], 'varying'));
    expect(ring.radii).toEqual([1, 2, 3, 1]);
    const straight = [0, 1, 2, 3].map((x) => [x, 0]);
    const [{ radii }] = await read(straight, widths([0, 2, 2, 0], 'vertex'));
    expect(Math.max(...radii)).toBeCloseTo(0.75, 2);
  });

  test('the count of values overrules a wrong interpolation, and primvars:widths overrules widths', async () => {
    expect((await twice('float[] widths = [4]'))[1].radii[0]).toBe(2);
    expect((await twice('float[] widths = [4]\nfloat[] primvars:widths = [6]'))[1].radii[0]).toBe(3);
    const scene = await importStage(curves(ZIGZAG, widths([1, 2], 'vertex')));
    expect(notesOf(scene)).toMatch(/"widths" is left out[^]*have no width/);
  });

  test('many curves are hair, dyed with their display colour', async () => {
    const points = Array.from({ length: 200 }, (_, at) => [at >> 1, at % 2]);
    const more = `${form('linear')}color3f[] primvars:displayColor = [(1, 0.5, 0)]`;
    const { materials } = await importStage(curves(points, more, { counts: Array(100).fill(2) }));
    expect(materials).toMatchObject([{ hair: true, baseColor: [1, 0.5, 0] }]);
  });
});

test('curves are instanced, and renumber no material of a mesh', async () => {
  const painted = (red) => `color3f[] primvars:displayColor = [(${red}, 0, 0)]`;
  const stage = `${curves(ZIGZAG, painted(1))}def "D" (references = </C>) {}\ndef Mesh "M" {${TWO_QUADS}${painted(0)}}`;
  const [scene, early] = await Promise.all([importStage(stage), importStage(stage, {}, { beforeStrands: true })]);
  expect([idsOf(scene), scene.meshes.length, scene.counts.curves]).toEqual([['C', 'D', 'M'], 2, 2]);
  expect(early.instances.map(({ id, materials }) => [id, materials])).toEqual([['M', scene.instances[0].materials]]);
});

test('a skeleton moves curves, and turns the tangents of Hermite ones', async () => {
  const identity = '((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1))';
  const turned = '((0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (1, 0, 0, 1))';
  const skinned = `rel skel:skeleton = </R/S>\nint[] primvars:skel:jointIndices = [0]
    float[] primvars:skel:jointWeights = [1]\nvector3f[] tangents = [(3, 6, 0), (3, 12, 0)]`;
  const scene = await importStage(`def SkelRoot "R" {
    def Skeleton "S" {
      token[] joints = ["a"]\nmatrix4d[] bindTransforms = [${identity}]\nmatrix4d[] restTransforms = [${turned}]
    }
    ${curves([ZIGZAG[0], ZIGZAG[3]], skinned, { type: 'HermiteCurves' })}
  }`);
  const moved = ZIGZAG.slice(0, 4).map(([x, y]) => [1 - y, x]);
  expectToFollow(strandsOf(scene)[0], exactCurve(moved, 'bezier'));
});

test.each([
  ['too few points', '', { counts: [4, 4] }, 0, /need 8 points/],
  ['a negative count', '', { counts: [-1] }, 0, /lists fewer/],
  ['a curve that is too short', '', { counts: [3, 4] }, 1, /1 curve with too few points/],
  ['spare points', '', { counts: [6] }, 1, /points of no curve.*2 points after/],
  ['another basis', form('power'), {}, 0, /basis "power"/],
  ['ribbons', 'normal3f[] normals = [(0, 0, 1)]', {}, 1, /shown round/],
  ['no tangents', '', { type: 'HermiteCurves' }, 0, /tangent for each/],
  ['no knots', '', { type: 'NurbsCurves' }, 1, /joined by straight lines/],
  ['too few knots', 'int[] order = [2]\ndouble[] knots = [0, 1]', { type: 'NurbsCurves' }, 0, /need 9 knots/],
  ['falling knots', 'int[] order = [2]\ndouble[] knots = [0,1,2,1,4,5,6,7,8]', { type: 'NurbsCurves' }, 0, /1 curve/],
])('%s: reported', async (_, more, options, count, warning) => {
  const scene = await importStage(curves(ZIGZAG, more, options));
  expect([scene.counts.curves, scene.warnings.join()]).toEqual([count, expect.stringMatching(warning)]);
});
