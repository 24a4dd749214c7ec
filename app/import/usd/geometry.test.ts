import { describe, expect, test } from 'vitest';
import { cross, dot, subtract } from '../../document/vector-math';
import { readMesh } from '../testing/tiny-files';
import { TWO_QUADS, boundsOf, idsOf, importFiles, importStage } from '../testing/tiny-usd';

const quads = (more = '') => `def Mesh "A" {${TWO_QUADS}\n${more}\n}`;
const ops = (...lines) =>
  `${lines.join('\n')}\nuniform token[] xformOpOrder = ${JSON.stringify(lines.map((line) => line.split(' ')[1]))}`;

/** For each triangle, each corner's item of an attribute. */
function triangles(scene, attribute = 'positions', size = 3) {
  const mesh = readMesh(scene.meshes[0]);
  const items = mesh.indices.map((vertex) => mesh[attribute].slice(size * vertex, size * (vertex + 1)));
  return Array.from({ length: items.length / 3 }, (_, i) => items.slice(3 * i, 3 * i + 3));
}
const normalOf = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

describe('the stage', () => {
  test('is Y up and in centimetres unless it says otherwise', async () => {
    const scene = await importFiles({ 'a.usda': '#usda 1.0\ndef Cube "A" {}' });
    expect(scene).toMatchObject({ upAxis: 'y', metresPerUnit: 0.01 });
  });

  test('hides what is invisible, a guide or a proxy', async () => {
    const scene = await importStage(`
      def Xform "Hidden" { token visibility = "invisible"\ndef Cube "A" { token visibility = "inherited" } }
      def Xform "Proxy" { token purpose = "proxy"\ndef Cube "A" {}\ndef Cube "B" { token purpose = "render" } }
      def Cube "Guide" { token purpose = "guide" }
      over "Undefined" { def Cube "A" {} }`);
    expect(idsOf(scene)).toEqual(['Proxy/B']);
  });

  test('reports what is not shown against its prim', async () => {
    const scene = await importStage('def Volume "P" {}\ndef NurbsPatch "C" {}\ndef DomeLight "L" { def Cube "A" {} }');
    expect(scene.warnings).toEqual([
      'Object "/P": left out, since volumes are not shown.',
      'Object "/C": left out, since NURBS surfaces are not shown.',
      'Object "/L": left out, since lights of its kind are not shown.',
    ]);
  });

  test('has cameras', async () => {
    const { cameras } = await importStage(`def Cube "A" {}
      def Camera "P" { float focalLength = 10\nfloat verticalAperture = 20\n${ops('double3 xformOp:translate = (0, 0, 5)')} }
      def Camera "O" { token projection = "orthographic"\nfloat verticalAperture = 30 }`);
    expect(cameras).toMatchObject([{ fovDegrees: 90, position: [0, 0, 5] }, { orthographicHeight: 3 }]);
  });

  test.each([
    ['double size = 4\ndouble size.timeSamples = { 24: 6, 48: 10 }', undefined, 2],
    ['double size.timeSamples = { 48: 10, 24: 6 }', undefined, 3],
    ['double size = 4\ndouble size.timeSamples = { 24: 6, 48: 10 }', 0, 3],
    ['double size.timeSamples = { 24: 6, 48: 10 }', 1.5, 4],
    ['double size.timeSamples = { 24: 6, 48: 10 }', 9, 5],
    ['double size.timeSamples = { 24: 6, 48: None }', 1.5, 3],
  ])('takes %j at time %s', async (size, time, half) => {
    expect(boundsOf(await importStage(`def Cube "A" { ${size} }`, {}, { time }))[3]).toBe(half);
  });
});

test('a stage that states no range of time has that of its samples', async () => {
  const { models } = await importStage('def Cube "A" { double size = 1\ndouble size.timeSamples = { 24: 6, 48: 10 } }');
  expect(models[0].animations).toEqual([{ name: 'Stage', start: 1, end: 2 }]);
});

describe('transforms', () => {
  test.each([
    [ops('double3 xformOp:translate = (1, 2, 3)', 'float3 xformOp:scale:a = (2, 3, 1)'), [1, 2, 3, 5, 5, 3]],
    [ops('float xformOp:rotateZ = 90'), [-1, 0, 0, 0, 2, 0]],
    [ops('float xformOp:scaleY = 4', 'float xformOp:translateZ = 7'), [0, 0, 7, 2, 4, 7]],
    [ops('float3 xformOp:rotateXYZ = (90, 0, 90)'), [0, 0, 0, 0, 2, 1]],
    [ops('float3 xformOp:rotateZYX = (90, 0, 90)'), [-1, 0, 0, 0, 0, 2]],
    [ops('quatf xformOp:orient = (0, 1, 0, 0)'), [0, -1, 0, 2, 0, 0]],
    [ops('matrix4d xformOp:transform = ((0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (5, 6, 7, 1))'), [4, 6, 7, 5, 8, 7]],
    [
      `float3 xformOp:translate:pivot = (2, 1, 0)\nfloat3 xformOp:scale = (3, 3, 3)
       token[] xformOpOrder = ["xformOp:translate:pivot", "xformOp:scale", "!invert!xformOp:translate:pivot"]`,
      [-4, -2, 0, 2, 1, 0],
    ],
  ])('%s', async (text, bounds) => {
    expect(boundsOf(await importStage(quads(text)))).toEqual(bounds);
  });

  test.each([
    ['[]', 9],
    ['["!resetXformStack!"]', 0],
  ])('the order %s leaves x = %i of the parent', async (order, x) => {
    const parent = ops('double3 xformOp:translate = (9, 0, 0)');
    expect(
      boundsOf(await importStage(`def Xform "P" { ${parent}\n${quads(`token[] xformOpOrder = ${order}`)} }`))[0],
    ).toBe(x);
  });

  test('orientations turn along the arc', async () => {
    const turn =
      'quatf xformOp:orient.timeSamples = { 0: (1, 0, 0, 0), 48: (0, 0, 0, 1) }\ntoken[] xformOpOrder = ["xformOp:orient"]';
    const [left] = boundsOf(await importStage(quads(turn), {}, { time: 0.5 }));
    expect(left).toBeCloseTo(-Math.SQRT1_2, 4);
  });
});

describe('a mesh', () => {
  const colors = (values, interpolation, indices) =>
    `color3f[] primvars:displayColor = [${values.map((red) => `(${red}, 0, 0)`)}] (interpolation = "${interpolation}")
     ${indices ? `int[] primvars:displayColor:indices = [${indices}]` : ''}`;
  const redsOf = (scene) => {
    const reds = triangles(scene, 'colors', 4).map((corners) => corners.map(([red]) => red));
    return [reds.slice(0, 2), reds.slice(2)].map((face) => [...new Set(face.flat())].sort());
  };

  test.each([
    [colors([0, 1], 'constant', [1]), [[1], [1]]],
    [colors([0, 1], 'uniform'), [[0], [1]]],
    [colors([0, 1], 'uniform', [1, 0]), [[1], [0]]],
    [
      colors([0, 0.5, 1, 0, 0.5, 1], 'vertex'),
      [
        [0, 0.5],
        [0.5, 1],
      ],
    ],
    [colors([0, 1], 'varying', [1, 1, 0, 1, 1, 0]), [[1], [0, 1]]],
    [colors([0, 0, 0, 0, 1, 1, 1, 0.5], 'faceVarying'), [[0], [0.5, 1]]],
    [colors([0, 1], 'faceVarying', [1, 1, 1, 1, 0, 0, 0, 0]), [[1], [0]]],
  ])('reads %s', async (primvar, reds) => {
    expect(redsOf(await importStage(quads(primvar)))).toEqual(reds);
  });

  test('may be left-handed and have holes, and its primvars follow', async () => {
    const more = `token orientation = "leftHanded"\nint[] holeIndices = [0]\n${colors([0, 0, 0, 0, 0.5, 1, 1, 0.5], 'faceVarying')}`;
    const scene = await importStage(quads(more));
    expect(triangles(scene).map((corners) => normalOf(corners)[2])).toEqual([-1, -1]);
    const reds = triangles(scene, 'colors', 4)
      .flat()
      .map(([red]) => red);
    expect(reds).toEqual(
      triangles(scene)
        .flat()
        .map(([x]) => (x + scene.instances[0].transform[3] + scene.origin[0]) / 2),
    );
  });

  test('prefers primvars:normals to normals', async () => {
    const more =
      'normal3f[] normals = [(1, 0, 0)] (interpolation = "constant")\nnormal3f[] primvars:normals = [(0, 1, 0)]';
    expect(triangles(await importStage(quads(more)), 'normals').flat()).toEqual(Array(12).fill([0, 1, 0]));
  });

  test.each([
    [quads(colors([0, 1], 'vertex')), 'its "primvars:displayColor" is left out, with 2 values', 4],
    [quads().replace('"none"', '"catmullClark"'), 'its "catmullClark" subdivision is not applied', 4],
    [quads().replace('[4, 4]', '[4, 2000000000]'), 'its faces need 2,000,000,004 corners', 0],
    [quads().replace('2, 5, 4]', '2, 5, -1]'), 'a corner that is missing', 3],
  ])('reports a fault (%#)', async (body, warning, most) => {
    const scene = await importStage(body);
    expect(scene.warnings[0]).toContain(warning);
    expect(scene.counts.triangles).toBeLessThanOrEqual(most);
  });
});

describe('shapes', () => {
  test.each([
    ['Cube', 'double size = 3', [1.5, 1.5, 1.5], 27],
    ['Sphere', 'double radius = 2', [2, 2, 2], (32 / 3) * Math.PI],
    ['Cylinder', 'token axis = "X"\ndouble height = 6', [3, 1, 1], 6 * Math.PI],
    ['Cone', 'token axis = "Y"\ndouble height = 6', [1, 3, 1], 2 * Math.PI],
    ['Capsule', '', [0.5, 0.5, 1], (5 / 12) * Math.PI],
    ['Plane', 'token axis = "X"\ndouble width = 6', [0, 1, 3], 0],
  ])('a %s has its extent and its volume', async (type, attributes, extent, volume) => {
    const scene = await importStage(`def ${type} "A" { ${attributes} }`);
    expect(boundsOf(scene).slice(3)).toEqual(extent);
    const enclosed = triangles(scene).reduce((sum, corners) => sum + dot(corners[0], normalOf(corners)) / 6, 0);
    expect(Math.abs(enclosed - volume)).toBeLessThanOrEqual(0.01 * volume);
  });
});

describe('a point instancer', () => {
  const instancer = (name, prototype, positions, more = '') => `def PointInstancer "${name}" {
    rel prototypes = <${prototype}>\nint[] protoIndices = [${positions.map(() => 0)}]
    point3f[] positions = [${positions.map((x) => `(${x}, 0, 0)`)}]\n${more}\n}`;

  test('places its prototypes, and may be one itself', async () => {
    const inner = instancer('Inner', 'A', [0, 3], quads(ops('float3 xformOp:translate = (0, 1, 0)')));
    const more = `float3[] scales = [(1, 1, 1), (2, 2, 2), (1, 1, 1)]\nint64[] ids = [5, 6, 7]\nint64[] invisibleIds = [7]\n${inner}`;
    const scene = await importStage(instancer('Outer', 'Inner', [0, 10, 99], more));
    expect(idsOf(scene)).toEqual([
      'Outer[5]/Inner[0]/A',
      'Outer[5]/Inner[1]/A',
      'Outer[6]/Inner[0]/A',
      'Outer[6]/Inner[1]/A',
    ]);
    expect([boundsOf(scene), scene.meshes.length]).toEqual([[0, 1, 0, 20, 4, 0], 1]);
  });

  test('that is its own prototype is reported', async () => {
    const { warnings } = await importStage(instancer('P', '/Q', [0]) + instancer('Q', '/P', [0]));
    expect(warnings[0]).toContain('contains it');
  });

  test('that multiplies past the limit is refused', async () => {
    const many = Array(2000).fill(0);
    await expect(importStage(instancer('P', 'Q', many, instancer('Q', 'A', many, quads())))).rejects.toThrow(
      '4,000,000 objects',
    );
  });
});

describe('a skeleton', () => {
  const moved = (x) => `((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (${x}, 0, 0, 1))`;
  const rig = (rest = `[${moved(0)}, ${moved(1)}]`) => `def SkelRoot "Root" {
    rel skel:skeleton = </Root/Bones>
    def Skeleton "Bones" {
      token[] joints = ["Arm", "Arm/Hand"]
      matrix4d[] bindTransforms = [${moved(0)}, ${moved(1)}]
      matrix4d[] restTransforms = ${rest}
      rel skel:animationSource = </Root/Wave>
      ${ops('double3 xformOp:translate = (0, 0, 5)')}
    }
    def SkelAnimation "Wave" {
      token[] joints = ["Arm/Hand"]
      float3[] translations = [(1, 0, 0)]
      quatf[] rotations.timeSamples = { 0: [(1, 0, 0, 0)], 24: [(0.70710678, 0, -0.70710678, 0)] }
      half3[] scales = [(1, 1, 1)]
      token[] blendShapes = ["tall"]
      float[] blendShapeWeights.timeSamples = { 0: [0], 24: [0.5] }
    }
    ${quads(`token[] skel:joints = ["Arm/Hand", "Arm"]
      int[] primvars:skel:jointIndices = [1, 1, 0, 1, 1, 0] (interpolation = "vertex"\nelementSize = 1)
      float[] primvars:skel:jointWeights = [1, 1, 1, 1, 1, 1] (interpolation = "vertex"\nelementSize = 1)
      token[] skel:blendShapes = ["tall"]
      rel skel:blendShapeTargets = <Tall>
      def BlendShape "Tall" { vector3f[] offsets = [(0, 4, 0)]\nint[] pointIndices = [3] }`)}
  }`;

  test('poses its mesh, with blend shapes, in its own space', async () => {
    expect(boundsOf(await importStage(rig()))).toEqual([0, 0, 5, 2, 1, 5]);
    expect(boundsOf(await importStage(rig(), {}, { time: 1 }))).toEqual([0, 0, 5, 1, 3, 6]);
  });

  test('that lacks transforms leaves the mesh as it was bound', async () => {
    const scene = await importStage(rig('[]'));
    expect([boundsOf(scene), scene.warnings]).toEqual([
      [0, 0, 0, 2, 1, 0],
      [expect.stringContaining('shown as it was bound')],
    ]);
  });
});
