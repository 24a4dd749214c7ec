import { readFileSync, writeFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { BLUE, boxObj, GREEN, paintMtl, pngOf, RED, WHITE, write, writeBall, writeSky } from './support/files';
import { expect, test } from './support/fixtures';

test('the first start shows the bundled scene, with no WebGL and no errors', async ({ launch }) => {
  const tessera = await launch({ settings: {} });
  await expect(tessera.title).toHaveText('showcase.glb');
  await expect(tessera.page.getByTestId('Light')).toHaveText('studio.hdr');
  await tessera.converge({ samples: 2 });

  const picture = await tessera.picture();
  const brightness = [0.2, 0.35, 0.5, 0.65, 0.8].flatMap((x) => [0.3, 0.5, 0.7].map((y) => picture.colorAt(x, y)[1]));
  expect(Math.max(...brightness)).toBeGreaterThan(80);
  expect(Math.max(...brightness) - Math.min(...brightness)).toBeGreaterThan(30);
  await expect(tessera.notices).toHaveCount(0);
  expect(tessera.errors).toEqual([]);
  expect(await tessera.page.evaluate(() => document.createElement('canvas').getContext('webgl2'))).toBeNull();
});

test('a relative path on the command line opens', async ({ launch, file }) => {
  await writeBall(file('my ball.glb'), { color: GREEN });
  const tessera = await launch({ args: ['my ball.glb'] });
  await expect(tessera.title).toHaveText('my ball.glb');
  await tessera.expectHueAt(0.5, 0.5, 'green');
  expect(await tessera.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle())).toContain(
    'my ball.glb',
  );
});

test('a missing file on the command line is reported over the bundled scene', async ({ launch }) => {
  const tessera = await launch({ args: ['absent.glb'] });
  await expect(tessera.title).toHaveText('showcase.glb');
  await expect(tessera.notices).toHaveText(/Cannot open absent\.glb.*no such file/i);
});

test('a dropped model is framed whatever its size and place', async ({ tessera, file }) => {
  const tiny = await writeBall(file('tiny.gltf'), { color: GREEN, radius: 1e-4, center: [900, 50, -300] });
  await tessera.drag([tiny], ['dragEnter', 'dragOver']);
  await expect(tessera.page.getByText('Drop to open')).toBeVisible();
  await tessera.drag([tiny], ['dragOver'], { x: -50, y: -50 });
  await expect(tessera.page.getByText('Drop to open')).toBeHidden();

  const before = await tessera.frame();
  await tessera.drop(file('tiny.bin'), tiny);
  await expect(tessera.title).toHaveText('tiny.gltf');
  await expect(tessera.page.getByText('Drop to open')).toBeHidden();
  await tessera.converge({ after: before });
  const ball = (await tessera.picture()).region('green');
  expect(ball.share).toBeGreaterThan(0.15);
  expect(ball.share).toBeLessThan(0.7);
  expect(Math.hypot(ball.x - 0.5, ball.y - 0.5)).toBeLessThan(0.02);
});

test('the toolbar and the menu open files through a dialog', async ({ tessera, file }) => {
  await tessera.answerDialogsWith(await writeBall(file('green.glb'), { color: GREEN }));
  await tessera.button('Open a model').click();
  await tessera.expectHueAt(0.5, 0.5, 'green');

  await tessera.answerDialogsWith(writeSky(file('blue.hdr'), [0.1, 0.1, 1]));
  await tessera.chooseMenuItem('open-environment');
  await expect(tessera.page.getByTestId('Light')).toHaveText('blue.hdr');

  await tessera.chooseMenuItem('reset-environment');
  await expect(tessera.page.getByTestId('Light')).toHaveText('studio.hdr');
});

test('a dropped HDRI relights the scene, keeps the camera and is exposed for', async ({ tessera, file }) => {
  await tessera.drop(await writeBall(file('white.glb'), { color: WHITE }), writeSky(file('blue.hdr'), [0.1, 0.1, 1]));
  await tessera.expectHueAt(0.5, 0.5, 'blue');
  await tessera.page.mouse.move(150, 200);
  const opened = await tessera.frame();
  await tessera.page.mouse.wheel(0, 200);
  const before = await tessera.converge({ after: opened });

  await tessera.drop(writeSky(file('glare.hdr'), [500, 500, 500]));
  const after = await tessera.converge({ after: before });
  expect(after.camera).toEqual(before.camera);
  expect(after.exposureStops).toBeLessThan(-7);
  const [red, , blue] = (await tessera.picture()).colorAt(0.5, 0.5);
  expect(red).toBeCloseTo(blue, -1);
  expect(red).toBeGreaterThan(150);
  expect(red).toBeLessThan(250);
  await expect(tessera.title).toHaveText('white.glb');
});

test('a bad file gives its cause, and the scene stays', async ({ tessera, file }) => {
  const before = await tessera.frame();
  writeFileSync(file('<b>cut.glb'), readFileSync(file('red.glb')).subarray(0, 2000));
  await tessera.drop(file('<b>cut.glb'));
  await expect(tessera.notices.last()).toHaveText(/Cannot open <b>cut\.glb.*cut short/);

  writeFileSync(file('notes.doc'), 'hello');
  await tessera.drop(file('notes.doc'));
  await expect(tessera.notices.last()).toHaveText(/Cannot open notes\.doc.*\.gltf/);

  writeFileSync(file('bad.hdr'), 'hello');
  await tessera.drop(await writeBall(file('green.glb'), { color: GREEN }), file('bad.hdr'));
  await expect(tessera.notices.last()).toHaveText(/Cannot open bad\.hdr/);

  await expect(tessera.notices).toHaveCount(3);
  for (const left of [2, 1, 0]) {
    await tessera.button('Dismiss').first().click();
    await expect(tessera.notices).toHaveCount(left);
  }
  await expect(tessera.title).toHaveText('red.glb');
  expect(await tessera.frame()).toEqual(before);
  await tessera.expectHueAt(0.5, 0.5, 'red');
});

test('a .blend is met with what to export instead', async ({ tessera, file }) => {
  await tessera.drop(write(file('room.blend'), 'BLENDER-v402'));
  await expect(tessera.notices).toHaveText(/Cannot open room\.blend.*File > Export > glTF/);
  await tessera.button('Dismiss').click();
  await tessera.expectHueAt(0.5, 0.5, 'red');
});

test('an OBJ opens with the side files dropped along, and so does a zip or a folder', async ({ tessera, file }) => {
  await tessera.drop(
    write(file('a/box.mtl'), paintMtl('C:\\maps\\paint.png')),
    write(file('b/box.obj'), boxObj('box.mtl')),
    write(file('b/box.stl'), 'the same model, which is not read'),
    write(file('c/paint.png'), pngOf(GREEN)),
  );
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await expect(tessera.title).toHaveText('box.obj');
  await expect(tessera.models).toContainText(/OBJ.*12 triangles/);

  const members = { 'box.obj': strToU8(boxObj('box.mtl')), 'box.mtl': strToU8(paintMtl('maps/paint.png')) };
  await tessera.drop(write(file('box.zip'), zipSync({ kit: { ...members, 'maps/paint.png': pngOf(BLUE) } })));
  await tessera.expectHueAt(0.5, 0.5, 'blue');

  for (const [name, color] of Object.entries({ red: RED, green: GREEN })) {
    write(file(`kit/source/${name}.obj`), boxObj(`${name}.mtl`));
    write(file(`kit/source/${name}.mtl`), paintMtl(color));
  }
  await tessera.drop(file('kit'));
  await expect(tessera.title).toHaveText('kit');
  for (const hue of ['red', 'green', 'red']) {
    await tessera.models.getByLabel('File', { exact: true }).selectOption({ label: `source/${hue}.obj` });
    await tessera.expectHueAt(0.5, 0.5, hue);
  }
  expect(tessera.errors).toEqual([]);
});

test('geometry shows before its textures; cancelling then brings the old scene back', async ({ tessera, file }) => {
  const dropSlowBox = (color) => {
    write(file('box.mtl'), paintMtl('paint.png'));
    write(file('paint.png'), pngOf(color, 4096));
    return tessera.drop(write(file('box.obj'), boxObj('box.mtl')));
  };
  const opened = await tessera.frame();
  await tessera.holdAfterNextPreview();
  await dropSlowBox(BLUE);
  await expect(tessera.title).toHaveText('box.obj');
  await tessera.expectHueAt(0.5, 0.5, 'grey');
  await tessera.button('Cancel').click();
  await tessera.expectHueAt(0.5, 0.5, 'red');
  await expect(tessera.title).toHaveText('red.glb');
  const restored = await tessera.converge({ after: opened });
  expect(restored).toMatchObject({ camera: opened.camera, exposureStops: opened.exposureStops });

  const release = await tessera.holdAfterNextPreview();
  await dropSlowBox(GREEN);
  const preview = await tessera.converge({ after: restored });
  await tessera.expectHueAt(0.5, 0.5, 'grey');
  await expect(tessera.loading).toContainText('box.obj');
  await tessera.page.mouse.move(150, 200);
  await tessera.page.mouse.wheel(0, 200);
  const moved = await tessera.converge({ after: preview });
  expect(moved.camera).not.toEqual(preview.camera);
  await release();
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await expect(tessera.loading).toBeHidden();
  expect((await tessera.frame()).camera).toEqual(moved.camera);
});

test('the old scene stays live during a load, which can be cancelled while reading', async ({ tessera, file }) => {
  await tessera.freezeNextImporter();
  await tessera.drop(await writeBall(file('green.glb'), { color: GREEN }));
  await expect(tessera.loading).toContainText('green.glb');
  await expect(tessera.loading.getByRole('progressbar')).toBeVisible();
  await tessera.converge({ samples: (await tessera.frame()).samples + 1 });

  await tessera.button('Cancel').click();
  await expect(tessera.loading).toBeHidden();
  await expect.poll(() => tessera.child('importer')).toBeUndefined();
  await expect(tessera.title).toHaveText('red.glb');
  await expect(tessera.notices).toHaveCount(0);

  await tessera.drop(file('green.glb'));
  await tessera.expectHueAt(0.5, 0.5, 'green');
});

test('a load can be cancelled while the tracer builds it', async ({ tessera, file }) => {
  const before = await tessera.frame();
  const { pid } = await tessera.child('tracer');
  process.kill(pid, 'SIGSTOP');
  try {
    await tessera.drop(await writeBall(file('dense.glb'), { color: GREEN, segments: 500 }));
    await expect(tessera.loading).toContainText('Preparing');
    await tessera.page.keyboard.press('Escape');
    await expect(tessera.loading).toBeHidden();
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  // Loads take turns, so this one ends after the cancelled one has.
  await tessera.drop(writeSky(file('white.hdr'), [1, 1, 1]));
  await tessera.converge({ after: before });
  await expect(tessera.page.getByTestId('Light')).toHaveText('white.hdr');
  await expect(tessera.title).toHaveText('red.glb');
  await tessera.expectHueAt(0.5, 0.5, 'red');
  await expect(tessera.notices).toHaveCount(0);
});

test('a model with no extension opens, and a material library alone names what to open', async ({ tessera, file }) => {
  await tessera.drop(write(file('download'), readFileSync(await writeBall(file('green.glb'), { color: GREEN }))));
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await tessera.drop(write(file('box.mtl'), paintMtl(RED)));
  await expect(tessera.notices.last()).toHaveText(/Cannot open box\.mtl.*open the \.obj/);
});
