import { KHRLightsPunctual } from '@gltf-transform/extensions';
import { kill, recover } from './support/faults';
import { WHITE, writeBall, writeSky } from './support/files';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';

/** As bright as a lamp that Blender exports. */
function addGreenSun(document) {
  const lights = document.createExtension(KHRLightsPunctual);
  const sun = lights.createLight().setType('directional').setColor([0, 1, 0]).setIntensity(5000);
  document.getRoot().getDefaultScene().addChild(document.createNode().setExtension('KHR_lights_punctual', sun));
}

const brightnessAt = (x, y) => (picture) => picture.colorAt(x, y)[1];

test('the file’s lights, a lamp and the sky light the model, and outlast the engine', async ({ launch, file }) => {
  const ball = await writeBall(file('white.glb'), { color: WHITE, edit: addGreenSun });
  const tessera = await launch({ args: [ball, writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])] });
  await tessera.expectHueAt(0.5, 0.5, 'green');
  expect((await tessera.frame()).exposureStops).toBeLessThan(-7);

  await tessera.panel('Light');
  await tessera.flip('File’s lights');
  await tessera.fullFrame(({ exposureStops }) => exposureStops >= 0);
  await tessera.expectHueAt(0.5, 0.5, 'grey');
  await tessera.choose('Sun and sky');
  await tessera
    .expectPicture((picture) => picture.colorAt(0.05, 0.05))
    .not.toEqual((await tessera.picture()).colorAt(0.95, 0.95));
  await tessera.type('Strength', 0);
  await tessera.expectPicture(brightnessAt(0.5, 0.5)).toBeLessThan(2);

  await tessera.panel('Lamps');
  await tessera.button('Add a disc lamp').click();
  await tessera.page.getByLabel('Lamp colour', { exact: true }).fill('#0000ff');
  await tessera.expectPicture((picture) => picture.region('blue').x).toBeLessThan(0.48);
  const before = await tessera.frame();
  await tessera.type('Lamp azimuth', 0);
  await tessera.expectPicture((picture) => picture.region('blue').x).toBeGreaterThan(0.52);

  await tessera.converge({ after: before });
  const film = await tessera.filmHash(file('before.exr'));
  await kill(tessera, 'tracer');
  expect(await recover(tessera)).toMatchObject({ samples: 4 });
  expect(await tessera.filmHash(file('after.exr'))).toBe(film);
  expect(tessera.errors).toEqual([]);
});

test('the backdrop, the film, the projection and the views change the picture', async ({ tessera, file }) => {
  const { page } = tessera;
  const { share } = (await tessera.picture()).region('red');
  await tessera.panel('Camera');
  await tessera.choose('Orthographic');
  const flat = await tessera.fullFrame(({ camera }) => camera.orthographicHeight > 0);
  await tessera.expectPicture((picture) => picture.region('red').share / share).toBeCloseTo(1, 0.7);

  await tessera.panel('Backdrop');
  await tessera.choose('Transparent');
  const clear = await tessera.converge({ after: flat });
  // The chequers show through.
  await tessera.expectPicture((picture) => picture.noiseAt(0.8, 0.5)).toBeGreaterThan(1);
  const png = new Picture(await tessera.written('save-image', file('clear.png')));
  expect([png.alphaAt(0.02, 0.02), png.alphaAt(0.5, 0.5)]).toEqual([0, 255]);
  await tessera.button('Dismiss').click();

  await tessera.choose('Colour');
  await tessera.type('Backdrop colour, in hex', '0f0');
  await tessera.expectPicture((picture) => picture.colorAt(0.05, 0.05)[1]).toBeGreaterThan(253);
  const [red, , blue] = (await tessera.picture()).colorAt(0.5, 0.5);
  await tessera.type('White, K', 3000);
  await tessera.expectPicture((picture) => picture.colorAt(0.5, 0.5)[0]).toBeLessThan(red - 10);
  await tessera.button('Neutral white').click();
  await tessera.choose('AgX');
  await tessera.expectPicture((picture) => picture.colorAt(0.5, 0.5)[2]).toBeGreaterThan(blue + 10);
  const view = page.getByRole('combobox', { name: 'View' });
  await view.selectOption('Sample count');
  await tessera.expectHueAt(0.95, 0.95, 'red');
  expect(await tessera.frame()).toEqual(clear);

  // The top of the ball faces +Y.
  await view.selectOption('Normal');
  await tessera
    .expectPicture((picture) => picture.colorAt(0.5, 0.3)[1] - picture.colorAt(0.5, 0.7)[1])
    .toBeGreaterThan(50);
  expect(tessera.errors).toEqual([]);
});

test('the image is denoised on screen and in files, and converges', async ({ launch, file }) => {
  const ball = await writeBall(file('white.glb'), { color: WHITE });
  const tessera = await launch({ args: [ball] });
  const traced = await tessera.converge();
  const noise = (await tessera.picture()).noiseAt(0.45, 0.55);

  await tessera.tab('Render');
  await tessera.flip('Denoiser');
  expect(await tessera.fullFrame(({ cleaning }) => cleaning === 'denoised')).toEqual({
    ...traced,
    cleaning: 'denoised',
  });
  await tessera.expectPicture((picture) => picture.noiseAt(0.45, 0.55)).toBeLessThan(noise / 3);
  await expect(tessera.page.getByTestId('Rays a second')).toHaveText(/^[\d.,]+ [kMG]/);
  const shown = await tessera.picture();
  const png = new Picture(await tessera.written('save-image', file('clean.png')));
  expect(png.colorAt(0.5, 0.5)).toEqual(shown.colorAt(0.5, 0.5));
  await expect(tessera.notices.last()).toContainText('4 samples, denoised');

  await tessera.flip('Denoiser');
  const header = (await tessera.written('save-layers', file('layers.exr'))).toString('latin1', 0, 4096);
  for (const channel of ['indirect.R', 'normal.X', 'objectId.Y', 'sampleCount.Y']) expect(header).toContain(channel);

  await tessera.type('Noise target', 0.5);
  await tessera.type('Sample limit', 4096);
  await expect(tessera.activity).toHaveText('Converged');
  expect(tessera.errors).toEqual([]);
});
