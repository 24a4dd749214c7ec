import { expect, test } from 'vitest';
import { importStage } from '../testing/tiny-usd';

const { PI } = Math;
const near = (value) => expect.closeTo(value, 4);
const inputs = (values) =>
  Object.entries(values)
    .map(([name, value]) => `${name === 'normalize' ? 'bool' : 'float'} inputs:${name} = ${value}\n`)
    .join('');
const importLight = (type, body, choices) => importStage(`def Cube "A" {}\ndef ${type} "L" {\n${body}\n}`, {}, choices);

test.each([
  ['SphereLight', { intensity: 3, exposure: 1, radius: 2 }, { type: 'point', radius: 2, intensity: near(24 * PI) }],
  ['SphereLight', { intensity: 8, normalize: 1 }, { radius: 0.5, intensity: 2 }],
  [
    'SphereLight',
    { 'shaping:cone:angle': 45, 'shaping:cone:softness': 0.5 },
    { type: 'spot', innerAngle: near(PI / 8), outerAngle: near(PI / 4) },
  ],
  ['RectLight', { intensity: 6, width: 2 }, { type: 'rectangle', width: 2, height: 1, intensity: 6 }],
  ['RectLight', { intensity: 6, width: 2, normalize: 1 }, { intensity: 3 }],
  ['DiskLight', { radius: 1, normalize: 1 }, { type: 'disc', width: 2, height: 2, intensity: near(1 / PI) }],
  ['DistantLight', {}, { type: 'directional', intensity: expect.closeTo(3.36), angularRadius: near(0.0046) }],
  ['DistantLight', { intensity: 2, normalize: 1, angle: 10 }, { intensity: 2 }],
  ['DistantLight', { intensity: 2, angle: 0 }, { intensity: 2, angularRadius: 0 }],
  ['RectLight', { intensity: 'nan', width: -1, height: 'inf' }, { intensity: 0, width: 0, height: 1e15 }],
])('a %s with %j', async (type, values, light) => {
  expect(await importLight(type, inputs(values))).toMatchObject({ lights: [{ id: 'L', ...light }], warnings: [] });
});

test('names with no prefix count too', async () => {
  const { lights } = await importLight('RectLight', 'float intensity = 5\ncolor3f color = (1, 0.5, 0)');
  expect(lights).toMatchObject([{ intensity: 5, color: [1, 0.5, 0] }]);
});

test('a transform and a unit size a light, and keep its radiance', async () => {
  const ops = `float xformOp:rotateX = -90\nfloat3 xformOp:scale = (200, 400, 300)
    uniform token[] xformOpOrder = ["xformOp:rotateX", "xformOp:scale"]`;
  const [[rectangle], [ball]] = await Promise.all(
    ['RectLight', 'SphereLight'].map(async (type) => (await importLight(type, ops, { unit: 'cm' })).lights),
  );
  expect(rectangle).toMatchObject({ width: near(2), height: near(4), intensity: 1 });
  expect([...rectangle.direction, ...rectangle.up]).toEqual([0, -1, 0, 0, 0, -1].map(near));
  expect(ball).toMatchObject({ radius: near(1.5), intensity: near(PI * 1.5 ** 2) });
});

test('a point instancer copies a light', async () => {
  const { lights } = await importStage(`def Cube "A" {}
    def PointInstancer "P" { rel prototypes = [</P/L>]\nint[] protoIndices = [0, 0]
      point3f[] positions = [(1, 0, 0), (2, 0, 0)]\ndef SphereLight "L" {} }`);
  expect(lights.map(({ id, position }) => [id, position[0]])).toEqual([
    ['P[0]/L', 1],
    ['P[1]/L', 2],
  ]);
});

test('what a light loses is reported', async () => {
  const body = 'bool inputs:enableColorTemperature = 1\nfloat inputs:shaping:cone:angle = 30';
  expect((await importLight('DiskLight', body)).warnings).toEqual([
    'Object "/L": its colour temperature is ignored.',
    'Object "/L": its cone is ignored.',
  ]);
});
