import { Vector3 } from 'three';
import { writeBall } from './support/files';
import { expect, test } from './support/fixtures';

const offsetOf = ({ camera }) => new Vector3(...camera.position).sub(new Vector3(...camera.target));

async function dragBy({ page }, dx, dy, button = 'left') {
  await page.mouse.move(200, 200);
  await page.mouse.down({ button });
  await page.mouse.move(200 + dx, 200 + dy);
  await page.mouse.up({ button });
}

const addOrthographicCamera = (document) => {
  const camera = document.createCamera().setType('orthographic').setXMag(1.5).setYMag(1.5);
  document
    .getRoot()
    .getDefaultScene()
    .addChild(document.createNode().setCamera(camera).setTranslation([0, 0, 5]));
};

for (const [name, options] of Object.entries({
  'a model of a tenth of a millimetre': { radius: 5e-5 },
  'a model of a hundred kilometres': { radius: 5e4 },
  'an orthographic camera': { edit: addOrthographicCamera },
})) {
  test(`orbit, pan, zoom and frame work with ${name}`, async ({ tessera, file }) => {
    const first = await tessera.frame();
    await tessera.drop(await writeBall(file('ball.glb'), options));
    const start = await tessera.converge({ after: first });
    const ball = async () => (await tessera.picture()).region('red');
    await tessera.expectHueAt(0.5, 0.5, 'red');
    const { share } = await ball();

    await dragBy(tessera, 60, 20);
    const orbited = await tessera.converge({ after: start });
    expect(offsetOf(orbited).angleTo(offsetOf(start))).toBeGreaterThan(0.3);
    expect(offsetOf(orbited).length() / offsetOf(start).length()).toBeCloseTo(1, 6);
    expect(orbited.camera.target).toEqual(start.camera.target);

    const { x } = await ball();
    await dragBy(tessera, 40, 0, 'right');
    const panned = await tessera.converge({ after: orbited });
    expect(offsetOf(panned).angleTo(offsetOf(orbited))).toBeLessThan(1e-6);
    // The model stays under the pointer.
    await expect.poll(async () => Math.abs(((await ball()).x - x) * panned.width - 40)).toBeLessThan(8);

    await tessera.page.mouse.wheel(0, 500);
    const zoomed = await tessera.converge({ after: panned });
    await expect.poll(async () => (await ball()).share).toBeLessThan(share / 2);

    await tessera.page.keyboard.press('f');
    const framed = await tessera.converge({ after: zoomed });
    expect(offsetOf(framed).angleTo(offsetOf(zoomed))).toBeLessThan(1e-6);
    await expect.poll(async () => (await ball()).x).toBeCloseTo(0.5, 1);
    expect((await ball()).share).toBeGreaterThan(share / 2);

    await tessera.page.keyboard.press('Home');
    expect((await tessera.converge({ after: framed })).camera).toEqual(start.camera);
  });
}

test('a long drag shows frames at a lower resolution, never black, and the image then converges', async ({
  tessera,
}) => {
  const { page } = tessera;
  const onGpu = await tessera.isOnCuda();
  await tessera.converge({ samples: 1 });
  const small = await tessera.frame();
  await tessera.resize([1400, 900]);
  const rest = await tessera.fullFrame((frame) => frame.width > small.width + 300);

  await tessera.canvas.evaluate((canvas) => {
    const probe = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    window.seen = { frames: [], darkest: 255 };
    new MutationObserver(() => window.seen.frames.push(JSON.parse(canvas.dataset.frame))).observe(canvas, {
      attributeFilter: ['data-frame'],
    });
    (function look() {
      probe.clearRect(0, 0, 1, 1);
      probe.drawImage(canvas, 0, 0, 1, 1, 0, 0, 1, 1);
      window.seen.darkest = Math.min(window.seen.darkest, probe.getImageData(0, 0, 1, 1).data[1]);
      requestAnimationFrame(look);
    })();
  });
  await page.mouse.move(400, 200);
  await page.mouse.down();
  const generationsSeen = () => page.evaluate(() => new Set(window.seen.frames.map((frame) => frame.generation)).size);
  for (let step = 1; (await generationsSeen()) < 12; step++) await page.mouse.move(400 + ((step * 3) % 300), 200);
  await page.mouse.up();

  const { frames, darkest } = await page.evaluate(() => window.seen);
  const generations = frames.map((frame) => frame.generation);
  expect(generations).toEqual(generations.toSorted((a, b) => a - b));
  expect(darkest).toBeGreaterThan(100);
  // A GPU may well keep up at full resolution.
  if (!onGpu) expect(Math.min(...frames.map((frame) => frame.width))).toBeLessThanOrEqual(Math.ceil(rest.width / 2));
  const settled = await tessera.converge({ samples: 2, after: rest });
  expect([settled.width, settled.height]).toEqual([rest.width, rest.height]);
});

test('the camera pivots on a click, follows a preset and a trackpad, flies, and goes to views', async ({ tessera }) => {
  const { page } = tessera;
  let last = await tessera.frame();
  const next = async (act) => {
    await act();
    return (last = await tessera.fullFrame(({ generation }) => generation > last.generation));
  };
  const start = last;
  await tessera.clickAt(0.6, 0.45);
  await page.getByRole('region', { name: 'Material editor' }).waitFor();
  const pivoted = await next(() => dragBy(tessera, 90, 0));
  expect(pivoted.camera.target).not.toEqual(start.camera.target);

  await tessera.tab('Camera');
  await tessera.button('Save this view').click();
  await tessera.choose('Blender');
  await dragBy(tessera, 50, 0);
  expect(
    offsetOf(await next(() => page.keyboard.press('7')))
      .normalize()
      .toArray(),
  ).toEqual([0, 1, 0].map((value) => expect.closeTo(value)));
  expect((await next(() => tessera.button('Go to View 1').click())).camera).toEqual(pivoted.camera);
  expect(offsetOf(await next(() => dragBy(tessera, 50, 0, 'middle'))).angleTo(offsetOf(pivoted))).toBeGreaterThan(0.3);

  await tessera.flip('Trackpad');
  const before = last;
  await page.mouse.move(200, 200);
  await next(() => page.mouse.wheel(100, 0));
  expect(offsetOf(last).angleTo(offsetOf(before))).toBeGreaterThan(0.2);
  expect(offsetOf(last).length()).toBeCloseTo(offsetOf(before).length());

  const outside = last;
  await page.keyboard.press('Shift+F');
  await next(() => page.keyboard.press('w', { delay: 200 }));
  expect(
    new Vector3(...last.camera.position).sub(new Vector3(...outside.camera.position)).angleTo(offsetOf(outside)),
  ).toBeCloseTo(Math.PI);

  await next(() => tessera.type('Focal length', 12));
  expect(last.camera.fovDegrees).toBeCloseTo(90);
  // A wide picture in this viewport needs a wider view to show whole.
  await next(() => tessera.flip('Aspect guide'));
  const guide = await page.getByTestId('aspect-guide').boundingBox();
  expect([guide.width / guide.height, Math.tan((last.camera.fovDegrees * Math.PI) / 360)]).toEqual([
    expect.closeTo(16 / 9, 1),
    expect.closeTo(last.height / guide.height, 1),
  ]);
});
