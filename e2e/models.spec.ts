import { readFileSync } from 'node:fs';
import { KHRMaterialsVariants } from '@gltf-transform/extensions';
import { BLUE, boxObj, GREEN, paintMtl, write, writeBall } from './support/files';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';

const regionOf = async (tessera, hue) => (await tessera.picture()).region(hue);
const shareOf = (tessera, hue) => expect.poll(async () => (await regionOf(tessera, hue)).share);

test('a model is added beside the scene, put in its own place, and removed', async ({ tessera, file }) => {
  await tessera.dropToAdd(await writeBall(file('green.glb'), { color: GREEN, radius: 1.2 }));
  await expect(tessera.title).toHaveText('red.glb and 1 more');
  await shareOf(tessera, 'green').toBeGreaterThan(0.03);
  const [red, green] = [await regionOf(tessera, 'red'), await regionOf(tessera, 'green')];
  expect(red.share).toBeGreaterThan(0.02);
  expect(green.x - red.x).toBeGreaterThan(0.2);

  // There, the larger ball swallows the smaller.
  await tessera.models.getByRole('radio', { name: 'As in its file' }).click();
  await shareOf(tessera, 'red').toBe(0);
  await tessera.expectHueAt(0.5, 0.5, 'green');

  await tessera.answerDialogsWith(await writeBall(file('blue.glb'), { color: BLUE }));
  await tessera.button('Add a model to the scene').click();
  await shareOf(tessera, 'blue').toBeGreaterThan(0.02);

  await tessera.button('Remove green.glb').click();
  await shareOf(tessera, 'green').toBe(0);
  await shareOf(tessera, 'red').toBeGreaterThan(0.02);
  await tessera.button('Remove red.glb').click();
  await tessera.expectHueAt(0.5, 0.5, 'blue');
  await expect(tessera.title).toHaveText('blue.glb');
  expect(tessera.errors).toEqual([]);
});

test('the up axis and the unit say where they come from, and change in one click', async ({ tessera, file }) => {
  const [axis, unit] = ['Up axis', 'Unit'].map((name) => tessera.models.getByRole('group', { name, exact: true }));
  await expect(axis).toContainText('file’s');

  write(file('post.mtl'), paintMtl(GREEN));
  await tessera.drop(write(file('post.obj'), boxObj('post.mtl', [1, 4, 1])));
  await tessera.expectHueAt(0.5, 0.2, 'green');
  await expect(unit).toContainText('guessed');

  await axis.getByRole('radio', { name: 'Z' }).click();
  await tessera.expectHueAt(0.5, 0.2, 'grey');
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await expect(tessera.page.getByTestId('model-size')).toHaveText('1.00 × 1.00 × 4.00 m');
  await axis.getByRole('button', { name: 'chosen' }).click();
  await tessera.expectHueAt(0.5, 0.2, 'green');

  await tessera.dropToAdd(file('red.glb'));
  await shareOf(tessera, 'red').toBeGreaterThan(0.02);
  const before = await regionOf(tessera, 'red');
  await unit.getByRole('radio', { name: 'ft' }).click();
  await expect(unit).toContainText('chosen');
  await expect(tessera.page.getByTestId('model-size')).toHaveText('0.61 × 0.61 × 0.61 m');
  await shareOf(tessera, 'red').toBeLessThan(before.share / 3);
  await shareOf(tessera, 'red').toBeGreaterThan(0);
});

test('a variant and a time change the picture, and keep the camera and the exposure', async ({ tessera, file }) => {
  const edit = (document) => {
    const root = document.getRoot();
    const variants = document.createExtension(KHRMaterialsVariants);
    const blue = root
      .listMaterials()[0]
      .clone()
      .setBaseColorFactor([...BLUE, 1]);
    const mapping = variants.createMapping().setMaterial(blue).addVariant(variants.createVariant('Ocean'));
    root
      .listMeshes()[0]
      .listPrimitives()[0]
      .setExtension('KHR_materials_variants', variants.createMappingList().addMapping(mapping));

    const keys = (type, values) =>
      document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(root.listBuffers()[0]);
    const sampler = document
      .createAnimationSampler()
      .setInput(keys('SCALAR', [0, 2]))
      .setOutput(keys('VEC3', [0, 0, 0, 0, 1.5, 0]));
    const channel = document
      .createAnimationChannel()
      .setSampler(sampler)
      .setTargetNode(root.listNodes()[0])
      .setTargetPath('translation');
    document.createAnimation('Rise').addSampler(sampler).addChannel(channel);
  };
  await tessera.drop(await writeBall(file('lively.glb'), { color: GREEN, edit }));
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await tessera.type('Exposure', 0.7);
  const opened = await tessera.fullFrame(({ exposureStops }) => exposureStops === 0.7);

  await tessera.tab('Scene');
  await tessera.models.getByLabel('Variant').selectOption({ label: 'Ocean' });
  await tessera.expectHueAt(0.5, 0.5, 'blue');

  await tessera.models.getByRole('slider', { name: 'Time' }).hover();
  const { x, y } = await tessera.field('Time').boundingBox();
  await tessera.page.mouse.down();
  await tessera.page.mouse.move(x + 10, y + 10, { steps: 20 });
  await tessera.page.mouse.up();
  await tessera.expectHueAt(0.5, 0.5, 'grey');
  await expect(tessera.loading).toBeHidden();
  await expect(tessera.field('Time')).toHaveValue('2.00');
  await expect(tessera.models.getByLabel('Animation').locator(':checked')).toHaveText('Rise');
  await tessera.expectHueAt(0.5, 0.1, 'blue');
  expect(await tessera.frame()).toMatchObject({ camera: opened.camera, exposureStops: 0.7 });

  await expect(tessera.field('Seconds')).toHaveValue('2.00');

  await tessera.models.getByLabel('Animation').selectOption({ label: 'As saved' });
  await tessera.expectHueAt(0.5, 0.5, 'blue');

  await tessera.button('Play the animation').click();
  await tessera.expectHueAt(0.5, 0.5, 'grey');
  await tessera.type('Seconds', 0);
  await tessera.expectHueAt(0.5, 0.6, 'blue');

  await tessera.answerDialogsWith(file('rise.png'));
  await tessera.chooseMenuItem('show-export');
  await tessera.choose('Animation');
  const choices = { 'Picture width': 64, 'Picture height': 64, 'Samples to export': 2, 'Frames a second': 1 };
  for (const [name, value] of Object.entries(choices)) await tessera.type(name, value);
  await tessera.button('Export…').click();
  await expect(tessera.notices.last()).toContainText('2 frames, 64 × 64');
  const [first, second] = [1, 2].map(
    (frame) => new Picture(readFileSync(file(`rise.000${frame}.png`))).region('blue').y,
  );
  expect(second).toBeLessThan(first - 0.1);
  await tessera.converge();
  await tessera.expectHueAt(0.5, 0.6, 'blue');
});
