import { expect, test, vi } from 'vitest';
import { createProgram } from '../program';
import { render } from '../render/render';
import { chooseLook } from './look-options';
import { chooseCamera } from '../render-camera';

vi.mock('../render/render', () => ({ render: vi.fn() }));

/** Z up, in millimetres, and far from its origin. */
const SCENE = {
  ...{ source: 'part.stl', upAxis: 'z', metresPerUnit: 0.001, origin: [10, 0, 0] },
  fileBounds: { min: [9000, -1000, -1000], max: [11_000, 1000, 1000] },
  bounds: { min: [-1, -1, -1], max: [1, 1, 1] },
};

function flagsOf(line) {
  const program = createProgram();
  for (const command of program.commands) command.configureOutput({ writeErr: () => undefined });
  return program
    .parseAsync(`render a.glb --out a.png ${line}`.split(' '), { from: 'user' })
    .then(() => render.mock.lastCall[1]);
}

const near = (...values) => values.map((value) => expect.closeTo(value, 6));

test("lights are placed in the file's coordinates, and aim at its centre", async () => {
  const lights = 'spot:at=10000,0,2000:radius=50:cone=90 --light rectangle:at=10000,-3000,0:size=400x200:intensity=7';
  const look = chooseLook(SCENE, await flagsOf(`--file-light-radius 20 --light ${lights}`));
  expect(look.fileLightRadius).toBeCloseTo(0.02);
  const [radius, intensity, outerAngle, width, height] = near(0.05, 4 * Math.PI, Math.PI / 4, 0.4, 0.2);
  expect(look.addedLights).toMatchObject([
    { type: 'spot', position: near(0, 2, 0), direction: near(0, -1, 0), radius, intensity, outerAngle },
    {
      type: 'rectangle',
      position: near(0, 0, 3),
      direction: near(0, 0, -1),
      up: near(0, 1, 0),
      width,
      height,
      intensity: 7,
    },
  ]);
});

test('a list of numbers may stop early, and a setting of the ground turns it on', async () => {
  const look = chooseLook(SCENE, await flagsOf('--sky=-2,30 --white-balance 3200 --ground-reflection 0.5'));
  expect(look).toMatchObject({ sky: true, sunElevationDegrees: -2, sunAzimuthDegrees: 30, haze: 1 });
  expect(look).toMatchObject({ whiteKelvin: 3200, whiteTint: 0, ground: true, groundReflection: 0.5 });
});

test('fog takes its numbers in turn, is turned on by its colour, and stays with --reference', async () => {
  const lookFor = async (line, base) => chooseLook(SCENE, await flagsOf(line), base);
  const thick = await lookFor('--reference --fog 2,0.5');
  expect(thick).toMatchObject({ fog: true, fogThickness: 2, fogHeight: 0.5, fogAnisotropy: 0.3 });
  expect(await lookFor('--fog-color 1,0,0')).toMatchObject({ fog: true, fogColor: [1, 0, 0] });
  expect(await lookFor('--ground')).toMatchObject({ fog: false });
  expect(await lookFor('--fog', thick)).toEqual(thick);
  expect(await lookFor('--ground', thick)).toMatchObject({ fog: true });
  expect(await lookFor('--no-fog', thick)).toMatchObject({ fog: false });
});

test("the lens takes the file's lengths and points", async () => {
  const cameraFor = async (line) =>
    chooseCamera(SCENE, await flagsOf(`--look-from=10000,-5000,0 --look-at=10000,0,0 ${line}`), 1);
  const [apertureRadius, focusDistance, orthographicHeight] = near(0.01, 4, 10);
  expect(await cameraFor('--aperture 10 --focus 10500,-1000,700')).toMatchObject({ apertureRadius, focusDistance });
  expect(await cameraFor('--fov 90 --f-stop 0.6 --focus 4000')).toMatchObject({ apertureRadius, focusDistance });
  expect(await cameraFor('--fov 90 --orthographic')).toMatchObject({ orthographicHeight });
  expect(await cameraFor('--orthographic 10000')).toMatchObject({ orthographicHeight });
  await expect(cameraFor('--f-stop 2 --focus=0,-6000,0')).rejects.toThrow('not in front of the camera');
});

test('--reference takes the flags that agree with it', async () => {
  expect(await flagsOf('--reference --no-denoise --filter box --clamp 0 --sky')).toMatchObject({ reference: true });
});

test.each([
  ...['--denoise', '--noise-target 0.01', '--clamp 5', '--filter tent', '--ground', '--ground-reflection 1'].map(
    (flag) => [`--reference ${flag}`, /cannot be used with --reference/],
  ),
  ['--layers depth', /needs an \.exr/],
  ['--layers depth,deep', /some of emission/],
  ['--aov normal --denoise', /is not light/],
  ['--sky --env 1,1,1', /cannot be used with/],
  ['--sky 91', /elevation from -5 to 90/],
  ['--fog 1,1,1', /anisotropy from -0.95 to 0.95/],
  ['--strand-width 0', /from 0.01 to 100/],
  ['--material tin', /one of gold, silver/],
  ['--white-balance 6500,0,0', /kelvin from 2000/],
  ['--backdrop white', /#RRGGBB.*blurred/],
  ['--no-file-lights --file-light-radius 0', /cannot be used with/],
  ['--light lamp', /one of point, spot/],
  ['--light point', /Say where/],
  ['--light point:at=0,0,0:cone=5', /no "cone"/],
  ['--light disc:at=0,0,0:size=0', /In "size=0"/],
  ['--light spot:at=1,1,1:to=1,1,1', /no direction/],
  ['--focus 2', /goes with --aperture/],
  ['--aperture 1 --f-stop 2', /cannot be used with/],
])('"%s" is a wrong flag', async (line, cause) => {
  await expect(flagsOf(line)).rejects.toMatchObject({ name: 'CommanderError', message: expect.stringMatching(cause) });
});
