import { describe, expect, test } from 'vitest';
import { cross, dot, length, normalize, subtract } from '../../document/vector-math';
import { NONE } from './polygon-mesh';
import { polygonsToPart } from './polygons-to-part';

function partOf(points, faces, more = {}) {
  const notes = [];
  const mesh = {
    positions: Float64Array.from(points.flat()),
    corners: Uint32Array.from(faces.flat()),
    faceSizes: Uint32Array.from(faces, (face) => face.length),
    materials: ['a', 'b'],
    ...more,
  };
  return { ...polygonsToPart(mesh, (kind, text) => notes.push(`${kind}: ${text}`)), notes };
}

const itemOf = (values, index, size = 3) => Array.from(values.subarray(index * size, (index + 1) * size));

/** Each triangle's normal, as long as twice its area. */
function faceNormals({ positions, indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const [a, b, c] = itemOf(indices, triangle).map((vertex) => itemOf(positions, vertex));
    return cross(subtract(b, a), subtract(c, a));
  });
}

/** A closed tube about Z, with a many-sided face at each end. */
function prism(sides, more) {
  const ring = Array.from({ length: sides }, (_, i) => i);
  const points = [0, 3].flatMap((z) =>
    ring.map((i) => [Math.cos((2 * Math.PI * i) / sides), Math.sin((2 * Math.PI * i) / sides), z]),
  );
  const walls = ring.map((i) => [i, (i + 1) % sides, sides + ((i + 1) % sides), sides + i]);
  return partOf(points, [...walls, ring.toReversed(), ring.map((i) => sides + i)], more);
}

/** For each corner, the cosine between its normal and `wanted(position, faceNormal)`. */
function agreement(part, wanted) {
  const faces = faceNormals(part).map(normalize);
  return Array.from(part.indices, (vertex, corner) =>
    dot(itemOf(part.attributes.normals, vertex), wanted(itemOf(part.positions, vertex), faces[Math.floor(corner / 3)])),
  );
}

describe('triangulation', () => {
  test('star-shaped faces of any size, in any plane and far away, are covered once and keep their winding', () => {
    let state = 5;
    const random = () => (state = (state * 16_807) % 2_147_483_647) / 2_147_483_647;
    for (let round = 0; round < 300; round++) {
      const size = 4 + (round % 9);
      const u = normalize([random() - 0.5, random() - 0.5, random() - 0.5]);
      const normal = normalize(cross(u, [random() - 0.5, random() - 0.5, random() - 0.5]));
      const v = cross(normal, u);
      const outline = Array.from({ length: size }, (_, i) => {
        const [angle, radius] = [(2 * Math.PI * (i + 0.9 * random())) / size, 0.05 + random()];
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      const twiceArea = outline.reduce(
        (sum, [x, y], i) => sum + x * outline.at(i - size + 1)[1] - y * outline.at(i - size + 1)[0],
        0,
      );
      const points = outline.map(([x, y]) => u.map((_, k) => 5e6 + x * u[k] + y * v[k]));
      const normals = faceNormals(partOf(points, [[...points.keys()]]));
      expect(normals).toHaveLength(size - 2);
      expect(normals.reduce((sum, one) => sum + length(one), 0)).toBeCloseTo(twiceArea, 6);
      expect(normals.reduce((sum, one) => sum + dot(one, normal), 0)).toBeCloseTo(twiceArea, 6);
    }
  });

  test('a warped face whose outline crosses itself has no hole', () => {
    const points = [
      [-0.5, 0.5, -0.5],
      [0.5, 0.5, -0.5],
      [0.5, -0.5, -0.5],
      [-0.5, -0.5, -0.5],
      [0.7, 0.7, 0.7],
    ];
    expect(partOf(points, [[0, 1, 2, 3, 4]]).indices).toHaveLength(9);
  });

  test("a face's triangles keep its material, and faces that are no surface are reported", () => {
    const square = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [0, 1, 0],
    ];
    const part = partOf(
      square,
      [
        [0, 1],
        [0, 1, 2, 3],
        [0, 1, 2],
      ],
      { faceMaterials: Uint16Array.of(0, 1, 0) },
    );
    expect([...part.materialSlots]).toEqual([1, 1, 0]);
    expect(part.notes).toContain('repaired: left out 1 face of fewer than three corners');
  });
});

describe('smoothing', () => {
  test('a tube is round, and its rims stay sharp', () => {
    const part = prism(16);
    const wanted = ([x, y], face) => (Math.abs(face[2]) > 0.9 ? face : [x, y, 0]);
    expect(Math.min(...agreement(part, wanted))).toBeGreaterThan(0.9999);
    expect(part.positions.length / 3).toBe(4 * 16);
    expect(part.notes).toEqual(['assumed: it has no normals, and is smoothed up to 40 degrees']);
  });

  test.each([4, 6, 8])('a prism of %i sides keeps its edges', (sides) => {
    expect(Math.min(...agreement(prism(sides), (_, face) => face))).toBeGreaterThan(0.9999);
  });

  test('groups outrank the angle, and group 0 is flat', () => {
    const part = prism(4, { smoothing: Uint32Array.of(7, 7, 7, 7, 0, 0) });
    const cosines = agreement(part, ([x, y]) => [x, y, 0]);
    expect(Math.min(...cosines.slice(0, 24))).toBeGreaterThan(0.999);
    expect([...part.indices.slice(24)].flatMap((vertex) => itemOf(part.attributes.normals, vertex))).toEqual(
      Array(36).fill(0),
    );
  });

  test("the file's normals stay, and only corners with none get ours", () => {
    const normals = { values: Float32Array.of(1, 0, 0), indices: Uint32Array.of(0, 0, 0, NONE, NONE, NONE) };
    const square = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [0, 1, 0],
    ];
    const part = partOf(
      square,
      [
        [0, 1, 2],
        [0, 2, 3],
      ],
      { normals },
    );
    const seen = Array.from(part.indices, (vertex) => itemOf(part.attributes.normals, vertex).join());
    expect(seen).toEqual([...Array(3).fill('1,0,0'), ...Array(3).fill('0,0,1')]);
  });

  test('a missing or infinite corner spoils no neighbour', () => {
    const points = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [Infinity, 0, NaN],
    ];
    const part = partOf(points, [
      [0, 2, 3],
      [0, 1, 4],
      [0, 1, 2],
    ]);
    expect(itemOf(part.indices, 2).map((vertex) => itemOf(part.attributes.normals, vertex).join())).toEqual(
      Array(3).fill('0,0,1'),
    );
    expect(part.indices[5]).toBeGreaterThanOrEqual(part.positions.length / 3);
  });
});

test('corners share a vertex where their values agree, and v turns to run down the image', () => {
  const square = [
    [0, 0, 0],
    [1, 0, 0],
    [1, 1, 0],
    [0, 1, 0],
  ];
  const uv0 = {
    values: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 0, 0.5, 0.75, 0, 1),
    indices: Uint32Array.of(0, 1, 2, 3, 4, 5),
  };
  const part = partOf(
    square,
    [
      [0, 1, 2],
      [0, 2, 3],
    ],
    { uv0, smoothing: 'flat' },
  );
  expect([...part.indices]).toEqual([0, 1, 2, 0, 4, 3]);
  expect(itemOf(part.positions, 4)).toEqual([1, 1, 0]);
  expect([...part.attributes.uv0]).toEqual([0, 1, 1, 1, 1, 0, 0, 0, 0.5, 0.25]);
  expect(part.attributes.normals).toBeUndefined();
});

test('on a crumpled sheet every corner keeps its place, and its normal stays near its face', () => {
  for (const crumpled of [0.02, 0.9]) {
    const side = 30;
    const height = (i) => (Math.sin(i * 78.233) ** 2 < crumpled ** 2 ? Math.sin(i * 12.9898) : 0.1 * Math.sin(i));
    const points = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side), height(i)]);
    const faces = points.flatMap(([x, y], i) =>
      x < side - 1 && y < side - 1
        ? [
            [i, i + 1, i + side],
            [i + 1, i + side + 1, i + side],
          ]
        : [],
    );
    const part = partOf(points, faces);
    expect(Array.from(part.indices, (vertex) => itemOf(part.positions, vertex))).toEqual(
      faces.flat().map((i) => points[i]),
    );
    expect(Math.min(...agreement(part, (_, face) => face))).toBeGreaterThan(0.5);
    expect(new Set(part.indices).size).toBe(part.positions.length / 3);
    expect(part.positions.length / 3).toBeGreaterThan(points.length);
  }
});
