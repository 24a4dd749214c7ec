import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { BLUE, GREEN, pngOf, RED, WHITE, write, writeBalls, writeCrowd, writeSky } from './support/files';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';

const SIZE = [1040, 480];
const shareOf = (hue) => (picture) => picture.region(hue).share;

/** A red and a blue ball, with where each shows. */
async function launchPair({ launch, file }) {
  const balls = { apple: { color: RED, center: [-1.2, 0, 0] }, plum: { color: BLUE, center: [1.2, 0, 0] } };
  const args = [await writeBalls(file('pair.glb'), balls), writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])];
  const tessera = await launch({ size: SIZE, args });
  await tessera.converge();
  const picture = await tessera.traced();
  return { tessera, page: tessera.page, apple: picture.region('red'), plum: picture.region('blue') };
}

test('objects are hidden, isolated, duplicated, posed and deleted, by pointer and by keys', async ({
  launch,
  file,
}) => {
  const { tessera, page, apple, plum } = await launchPair({ launch, file });
  await page.getByRole('tree').focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'i']) await page.keyboard.press(key);
  await tessera.expectTraced(shareOf('blue')).toBe(0);
  await page.keyboard.press('i');
  await page.keyboard.press('h');
  await tessera
    .expectTraced((picture) => ['red', 'blue'].map((hue) => picture.region(hue).share > 0))
    .toEqual([false, true]);
  await page.keyboard.press('Shift+H');

  await page.keyboard.press('Control+d');
  await expect(tessera.object('apple copy 1')).toHaveAttribute('aria-selected', 'true');
  await tessera.type('Move Y', 2.05);
  await tessera.expectTraced(shareOf('red')).toBeGreaterThan(1.5 * apple.share);
  await page.keyboard.press('Delete');
  await tessera.expectTraced(shareOf('red')).toBeCloseTo(apple.share, 2);

  await tessera.clickAt(apple.x, apple.y);
  await expect(tessera.object('apple')).toHaveAttribute('aria-selected', 'true');
  await tessera.object('plum').click({ modifiers: ['Control'] });
  await page.keyboard.press('e');
  const ring = await page.locator('[data-handle=y] .line').boundingBox();
  const nearSide = [ring.x + ring.width / 2, ring.y + ring.height - 1];
  await tessera.dragBetween(nearSide, [nearSide[0] + 84 * Math.PI, nearSide[1]]);
  await tessera.expectTraced((picture) => picture.hueAt(plum.x, plum.y)).toBe('red');

  await page.getByRole('searchbox', { name: 'Find objects' }).fill('P*M');
  await tessera.button('Hide by this pattern').click();
  await tessera.expectTraced(shareOf('blue')).toBe(0);
  await page.getByRole('searchbox', { name: 'Find objects' }).fill('');
  await tessera.object('apple').dblclick();
  await tessera.expectTraced((picture) => picture.region('red').x).toBeCloseTo(0.5, 1);
  expect(tessera.errors).toEqual([]);
});

test('materials take presets, pastes and texture sets, which follow their files', async ({ launch, file }) => {
  const { tessera, page, apple, plum } = await launchPair({ launch, file });
  const expectHue = ({ x, y }, hue) => tessera.expectTraced((picture) => picture.hueAt(x, y)).toBe(hue);
  await tessera.tab('Material');
  const swatch = page.getByRole('button', { name: 'plum', exact: true }).locator('canvas[data-drawn]');
  expect(new Picture(await swatch.screenshot()).hueAt(0.5, 0.6)).toBe('blue');

  await tessera.choose('Library');
  const { width, height } = await tessera.canvas.boundingBox();
  const targetPosition = { x: plum.x * width, y: plum.y * height };
  await tessera.button('Glossy ABS').dragTo(page.getByRole('application'), { targetPosition });
  await expectHue(plum, 'red');
  await tessera.button('Remove the material').click();
  await expectHue(plum, 'blue');

  await page.keyboard.press('Control+c');
  await tessera.object('apple').click();
  await page.keyboard.press('Control+v');
  await expectHue(apple, 'blue');
  await tessera.button('Reset to the file’s material').click();
  await expectHue(apple, 'red');
  await page.keyboard.press('c');
  await expectHue(apple, 'grey');
  await page.keyboard.press('c');

  const maps = { BaseColor: GREEN, Roughness: WHITE, Normal_DirectX: [0.22, 0.22, 1], Mixed_AO: WHITE };
  const paths = Object.entries(maps).map(([suffix, color]) =>
    write(file(`maps/pair_plum_${suffix}.png`), pngOf(color)),
  );
  await tessera.drag(paths, ['dragEnter', 'dragOver', 'drop'], { x: (await tessera.pointAt(0.03, 0.03))[0], y: 60 });
  await expectHue(plum, 'green');
  await expect(tessera.notices.last()).toContainText(
    /plum: base colour, normal, roughness.*Not used: pair_plum_Mixed_AO.png/s,
  );
  await expect(tessera.button('DirectX')).toHaveAttribute('aria-pressed', 'true');
  await expect(page.getByRole('radio', { name: 'Triplanar' })).toBeChecked();

  write(paths[0], pngOf(RED).subarray(0, 40));
  await expect(tessera.notices.last()).toContainText('pair_plum_BaseColor.png');
  await expectHue(plum, 'green');
  write(paths[0], pngOf(RED));
  await expectHue(plum, 'red');

  const slot = tessera.button('Choose a Base colour map');
  await slot.scrollIntoViewIfNeeded();
  await tessera.dropOn(slot, write(file('any.png'), pngOf(BLUE)));
  await expectHue(plum, 'blue');
  await page.keyboard.press('Control+z');
  await expectHue(plum, 'red');
  expect(tessera.errors).toEqual([]);
});

test('light is placed and judged: highlight, focus, probe, false colour, region and references', async ({
  launch,
  file,
}) => {
  const { tessera, page, apple, plum } = await launchPair({ launch, file });
  await page.keyboard.press('p');
  await page.mouse.move(...(await tessera.pointAt(0.9, 0.05)));
  await expect(page.getByTestId('Linear')).toHaveText(/^0\.500 +0\.500 +0\.500$/);
  await page.keyboard.press('g');
  await expect(page.getByRole('region', { name: 'Histogram' })).toContainText('% clipped');
  await page.keyboard.press('g');
  await tessera.type('Exposure', -1.5);
  await page.keyboard.press('x');
  await tessera.expectTraced((picture) => picture.colorAt(0.9, 0.05).map(Math.round)).toEqual([60, 200, 120]);
  await page.keyboard.press('x');

  await tessera.object('plum').click();
  await tessera.type('Roughness', 0.15);
  await page.keyboard.press('l');
  const glint = [plum.x + 0.04, plum.y - 0.04];
  await tessera.clickAt(...glint);
  await tessera.type('Lamp strength', 3);
  await tessera
    .expectTraced((picture) => picture.colorAt(...glint)[0] - picture.colorAt(plum.x - 0.04, plum.y)[0])
    .toBeGreaterThan(80);

  await page.keyboard.press('d');
  await tessera.clickAt(apple.x, apple.y);
  const { camera } = await tessera.fullFrame((frame) => frame.camera.focusDistance > 0);
  const toCentre = Math.hypot(...camera.position.map((value, axis) => value - [-1.2, 0, 0][axis]));
  expect(toCentre - camera.focusDistance).toBeCloseTo(1, 0.5);

  await page.keyboard.press('b');
  await tessera.dragBetween(
    await tessera.pointAt(apple.x - 0.1, apple.y - 0.1),
    await tessera.pointAt(apple.x + 0.1, apple.y + 0.1),
  );
  await expect.poll(async () => (await tessera.frame()).region?.width).toBeCloseTo(0.2);
  await page.keyboard.press('c');
  await tessera.expectHueAt(apple.x, apple.y, 'grey');
  expect((await tessera.traced()).hueAt(plum.x, plum.y + 0.04)).toBe('blue');
  await page.keyboard.press('Escape');
  await tessera.expectTraced(shareOf('blue')).toBe(0);
  await tessera.button('Reference balls and chart').click();
  await tessera.expectTraced(shareOf('red')).toBeGreaterThan(0);

  await tessera.chooseMenuItem('copy-image');
  await expect(tessera.notices.last()).toContainText('Copied the image');
  const { width, height } = await tessera.frame();
  expect(await tessera.app.evaluate(({ clipboard }) => clipboard.readImage().getSize())).toEqual({ width, height });
  expect(tessera.errors).toEqual([]);
});

test('an export shows its time left and can be cancelled; a crash loses no work and no preference', async ({
  launch,
  file,
}) => {
  const { tessera, page, apple } = await launchPair({ launch, file });
  await tessera.answerDialogsWith(file('spin.jpg'));
  await tessera.chooseMenuItem('show-export');
  await tessera.choose('Turntable');
  await tessera.choose('JPEG');
  for (const [name, value] of Object.entries({
    'Picture width': 96,
    'Picture height': 64,
    'Samples to export': 8,
    Frames: 10_000,
  }))
    await tessera.type(name, value);
  await tessera.button('Export…').click();
  await expect(page.getByRole('region', { name: 'Exporting' })).toContainText(/Frame \d+ of 10000.* left/);
  await tessera.button('Cancel').click();
  await expect(tessera.notices.last()).toContainText('The export was cancelled');
  expect(readFileSync(file('spin.00001.jpg')).toString('hex', 0, 3)).toBe('ffd8ff');
  await expect(tessera.activity).toHaveText('Done');

  await tessera.tab('Camera');
  await tessera.choose('Maya');
  const splitter = await page.getByRole('separator', { name: 'Width of the outliner' }).boundingBox();
  await tessera.dragBetween([splitter.x, 200], [splitter.x + 40, 200]);
  const { x: viewportLeft } = await tessera.canvas.boundingBox();
  await tessera.object('apple').click();
  await page.keyboard.press('Delete');
  const recovery = file('config/Tessera/recovery');
  const isKept = () =>
    existsSync(recovery) &&
    readdirSync(recovery).some((name) => readFileSync(`${recovery}/${name}`, 'utf8').includes('deleted'));
  await expect.poll(isKept).toBe(true);
  const closed = page.waitForEvent('close');
  tessera.app.process().kill('SIGKILL');
  await closed;

  const next = await launch({ size: SIZE, args: [file('pair.glb')] });
  await next.expectTraced(shareOf('red')).toBeGreaterThan(apple.share / 3);
  await next.button('Recover').click();
  await next
    .expectTraced((picture) => ['red', 'blue'].map((hue) => picture.region(hue).share > 0))
    .toEqual([false, true]);
  await expect(next.page.getByRole('img', { name: 'Unsaved changes' })).toBeVisible();
  expect((await next.canvas.boundingBox()).x).toBeCloseTo(viewportLeft, -1);
  await expect(next.page.getByRole('contentinfo')).toContainText('Alt+drag orbit');

  await next.answerQuestionsWith('Don’t Save');
  await next.chooseMenuItem('recent-0');
  await next.expectTraced(shareOf('red')).toBeGreaterThan(0);
  expect(await next.questions()).toHaveLength(1);
  expect(readdirSync(recovery)).toEqual([]);
});

test('the outliner shows a new scene from its top', async ({ launch, file }) => {
  const tessera = await launch({ size: SIZE, args: [writeCrowd(file('first.gltf'), 1000)] });
  await expect(tessera.title).toHaveText('first.gltf');
  await tessera.page.getByRole('searchbox', { name: 'Find objects' }).fill('leaf');
  await tessera.object('leaf 5').hover();
  await tessera.page.mouse.wheel(0, 5000);
  await expect(tessera.object('leaf 0')).toHaveCount(0);
  await tessera.drop(writeCrowd(file('second.gltf'), 1000));
  await expect(tessera.title).toHaveText('second.gltf');
  await expect(tessera.object('leaf 0')).toBeInViewport();
});

test('the outliner lists 100,000 objects in a few rows, and frames render nothing but read-outs', async ({
  launch,
  file,
}) => {
  const tessera = await launch({ size: SIZE, args: [writeCrowd(file('crowd.gltf'), 100_000)] });
  const { page } = tessera;
  await tessera.expectTraced(shareOf('green')).toBeGreaterThan(0.05);
  const search = page.getByRole('searchbox', { name: 'Find objects' });
  await search.fill('leaf');
  await expect(page.getByRole('region', { name: 'Outliner' })).toContainText('100,000 found');
  await page.getByRole('tree').press('End');
  await expect(tessera.object('leaf 99999')).toBeInViewport();
  expect(await page.getByRole('treeitem').count()).toBeLessThan(50);
  await tessera.button('Hide by this pattern').click();
  await tessera.expectTraced(shareOf('green')).toBe(0);

  // React tells its developer tools of each commit, and flags the components that it ran.
  await page.addInitScript(() => {
    const RAN = 1;
    window.rendered = new Set();
    const hostOf = (fiber) => (fiber?.stateNode instanceof Element ? fiber.stateNode : fiber && hostOf(fiber.child));
    const hostAbove = (fiber) =>
      fiber.stateNode instanceof Element ? fiber.stateNode : fiber.return ? hostAbove(fiber.return) : document.body;
    const visit = (first) => {
      for (let fiber = first; fiber; fiber = fiber.sibling) {
        if (fiber.flags & RAN && typeof fiber.type !== 'string') {
          const element = hostOf(fiber) ?? hostAbove(fiber);
          window.rendered.add(
            element.closest('.status-bar, .pinned-panels')?.className ?? element.outerHTML.slice(0, 80),
          );
        }
        if (fiber.child !== fiber.alternate?.child) visit(fiber.child);
      }
    };
    window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = {
      supportsFiber: true,
      inject: () => 1,
      onCommitFiberRoot: (_, root) => visit(root.current),
    };
  });
  await page.reload();
  await tessera.tab('Material');
  await tessera.converge();
  await page.evaluate(() => window.tessera.changeSettings({ sampleLimit: 100_000 }));
  const { samples } = await tessera.fullFrame((frame) => frame.samples > 4);
  await page.evaluate(() => window.rendered.clear());
  await tessera.fullFrame((frame) => frame.samples > samples + 40);
  const rendered = await page.evaluate(() => [...window.rendered]);
  expect(rendered).toContain('status-bar');
  expect(rendered.filter((place) => !['status-bar', 'pinned-panels'].includes(place))).toEqual([]);
});
