import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { BLUE, RED, WHITE, writeBalls, writeSky } from './support/files';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';
import { ROOT } from './support/tessera';

const OUTLINE_COLOR = [0xff, 0xa0, 0x33];
const SIZE = [1040, 480];
const APPLE = { color: RED, center: [-1.2, 0, 0] };
const EGG = { color: WHITE, center: [1.2, 0, 0] };

const shareOf = (hue) => (picture) => picture.region(hue).share;
const skyBlueness = (picture) => picture.colorAt(0.05, 0.05)[2] - picture.colorAt(0.05, 0.05)[0];

function meanDifference(a, b) {
  return a.data.reduce((sum, value, at) => sum + Math.abs(value - b.data[at]), 0) / a.data.length;
}

test('a model is dropped, edited, relit, compared, saved, reopened, changed on disk and handed over', async ({
  launch,
  file,
}) => {
  mkdirSync(file('job'));
  let tessera = await launch({ size: SIZE });
  let { page } = tessera;
  let apple;

  await test.step('drop', async () => {
    await tessera.fullFrame();
    const files = [
      await writeBalls(file('job/fruit.glb'), { apple: APPLE, egg: EGG }),
      writeSky(file('job/grey.hdr'), [0.5, 0.5, 0.5]),
    ];
    await tessera.dropOn(tessera.canvas, ...files);
    await expect(tessera.title).toHaveText('fruit.glb');
    await tessera.expectTraced(shareOf('red')).toBeGreaterThan(0.03);
    await tessera.converge();
    apple = (await tessera.traced()).region('red');
  });

  await test.step('select', async () => {
    await expect(page.getByTestId('outline')).toBeHidden();
    await tessera.clickAt(apple.x, apple.y);
    await expect(tessera.object('apple')).toHaveAttribute('aria-selected', 'true');
    const outlineMiddle = () =>
      page.getByTestId('outline').evaluate((canvas) => {
        const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
        context.drawImage(canvas, 0, 0);
        const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
        const columns = [...data.keys()]
          .filter((at) => at % 4 === 3 && data[at] > 0)
          .map((at) => (at >> 2) % canvas.width);
        return (Math.min(...columns) + Math.max(...columns)) / 2 / canvas.width;
      });
    await expect.poll(outlineMiddle).toBeCloseTo(apple.x, 1);
    await tessera.expectPicture((picture) => picture.countOf(OUTLINE_COLOR)).toBeGreaterThan(20);
    expect((await tessera.frame()).samples).toBe(4);
  });

  await test.step('edit', async () => {
    await tessera.type('Base colour, in hex', '#10d010');
    await tessera.expectTraced((picture) => picture.hueAt(apple.x, apple.y)).toBe('green');

    await page.keyboard.press('w');
    const { x, y, width, height } = await page.locator('[data-handle=y] .solid').boundingBox();
    await tessera.dragBetween([x + width / 2, y + height / 2], [x + width / 2, y + height / 2 - 50]);
    await tessera.expectTraced((picture) => picture.region('green').y).toBeLessThan(apple.y - 0.08);
    expect(await Promise.all(['X', 'Z'].map((axis) => tessera.field(`Move ${axis}`).inputValue()))).toEqual(['0', '0']);
    await page.keyboard.press('q');
  });

  await test.step('relight', async () => {
    await tessera.dropOn(tessera.canvas, writeSky(file('job/blue.hdr'), [0.2, 0.3, 1]));
    await tessera.expectTraced(skyBlueness).toBeGreaterThan(30);
  });

  await test.step('undo takes back the light, then the whole drag, then the colour', async () => {
    await page.keyboard.press('Control+z');
    await tessera.expectTraced(skyBlueness).toBeLessThan(1);
    await page.keyboard.press('Control+z');
    await tessera.expectTraced((picture) => picture.region('green').y).toBeCloseTo(apple.y, 1.5);
    await page.keyboard.press('Control+z');
    await tessera.expectTraced((picture) => picture.hueAt(apple.x, apple.y)).toBe('red');
    await expect(tessera.button('Undo')).toBeDisabled();
    await tessera.converge();
  });

  await test.step('compare', async () => {
    await page.keyboard.press('k');
    await tessera.button('Redo').click();
    await tessera.expectHueAt(apple.x, apple.y, 'green');
    await tessera.converge();
    await tessera.choose('Wipe');
    await tessera.expectHueAt(apple.x, apple.y, 'red');
    await tessera.dragBetween(await tessera.pointAt(0.5, 0.2), await tessera.pointAt(0.02, 0.2));
    await tessera.expectHueAt(apple.x, apple.y, 'green');
    await tessera.choose('Difference ×4');
    await tessera.expectPicture((picture) => Math.max(...picture.colorAt(0.05, 0.05))).toBeLessThan(6);
    expect((await tessera.picture()).colorAt(apple.x, apple.y)[0]).toBeGreaterThan(200);
    await tessera.choose('Off');
  });

  let film;
  await test.step('quitting asks first, and saves', async () => {
    const before = await tessera.frame();
    await tessera.button('Redo').click();
    await tessera.converge({ after: before });
    film = await tessera.filmHash(file('before.exr'));
    const quit = () => tessera.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    await tessera.answerQuestionsWith('Cancel');
    await quit();
    await expect.poll(() => tessera.questions()).toEqual(['Save your changes to fruit.glb?']);

    await tessera.answerQuestionsWith('Save');
    await tessera.answerDialogsWith(file('job/look.tessera'));
    await Promise.all([tessera.app.waitForEvent('close'), quit()]);
    const { models, environment, edits } = JSON.parse(readFileSync(file('job/look.tessera'), 'utf8'));
    expect([models, environment, edits.objects[0].path]).toMatchObject([
      [{ path: './fruit.glb' }],
      './grey.hdr',
      'set/apple',
    ]);
    expect(tessera.errors).toEqual([]);
  });

  await test.step('reopen, from a folder that has moved', async () => {
    renameSync(file('job'), file('moved'));
    tessera = await launch({ size: SIZE, args: [file('moved/look.tessera')], settings: null });
    ({ page } = tessera);
    await expect(tessera.title).toHaveText('look.tessera');
    await tessera.fullFrame(({ samples }) => samples === 4);
    expect(await tessera.filmHash(file('after.exr'))).toBe(film);
    await expect(page.getByRole('img', { name: 'Unsaved changes' })).toBeHidden();
  });

  await test.step('change the source on disk', async () => {
    const source = file('moved/fruit.glb');
    const { camera } = await tessera.frame();
    const lifted = (await tessera.traced()).region('green');
    writeFileSync(source, readFileSync(source).subarray(0, 900));
    await expect(tessera.notices.last()).toContainText('fruit.glb was not reloaded');
    expect((await tessera.traced()).region('green')).toEqual(lifted);

    await writeBalls(source, { egg: { ...EGG, color: BLUE } });
    await tessera.expectTraced(shareOf('blue')).toBeGreaterThan(0.02);
    await expect(page.getByRole('region', { name: 'Waiting edits' })).toContainText('set/apple');

    await writeBalls(source, { egg: { ...EGG, color: BLUE }, apple: APPLE });
    await tessera.expectTraced((picture) => picture.region('green').y).toBeCloseTo(lifted.y, 1.5);
    expect((await tessera.frame()).camera).toEqual(camera);
    await expect(page.getByRole('region', { name: 'Waiting edits' })).toBeHidden();
  });

  const render = (...args) => {
    const env = { ...process.env, TESSERA_CACHE_DIR: file('scenes') };
    execFileSync(process.execPath, [join(ROOT, 'out/cli/tessera.mjs'), 'render', ...args, '--out', file('cli.png')], {
      env,
      stdio: 'pipe',
    });
    return readFileSync(file('cli.png'));
  };

  let exported;
  await test.step('export a picture, which the command line renders the same', async () => {
    await tessera.button('Export pictures').click();
    for (const [name, value] of Object.entries({
      'Picture width': 200,
      'Picture height': 150,
      'Samples to export': 16,
    }))
      await tessera.type(name, value);
    await tessera.answerDialogsWith(file('still.png'));
    await tessera.button('Export…').click();
    await expect(tessera.notices.last()).toContainText('200 × 150, 16 samples');
    exported = readFileSync(file('still.png'));
    expect(['green', 'blue'].map((hue) => new Picture(exported).region(hue).share > 0.01)).toEqual([true, true]);
    await tessera.chooseMenuItem('save-project');
    await expect(page.getByRole('img', { name: 'Unsaved changes' })).toBeHidden();
    expect(render(file('moved/look.tessera')).equals(exported)).toBe(true);
  });

  await test.step('export the scene, which is valid and renders the same', async () => {
    await tessera.answerDialogsWith(file('moved/fruit.glb'));
    await tessera.chooseMenuItem('export-glb');
    await expect(tessera.notices.last()).toContainText('The scene is read from fruit.glb');
    const glb = await tessera.written('export-glb', file('edited.glb'));
    expect((await validateBytes(new Uint8Array(glb))).issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
    const { exposureStops } = await tessera.frame();
    const flags = [
      '--camera',
      '0',
      '--env',
      file('moved/grey.hdr'),
      `--exposure=${exposureStops}`,
      '--size',
      '200x150',
      '--spp',
      '16',
      '--no-denoise',
      '--ground',
    ];
    expect(meanDifference(new Picture(render(file('edited.glb'), ...flags)), new Picture(exported))).toBeLessThan(0.1);
  });

  expect(readdirSync(file('moved')).sort()).toEqual(['blue.hdr', 'fruit.glb', 'grey.hdr', 'look.tessera']);
  expect(tessera.errors).toEqual([]);
});
