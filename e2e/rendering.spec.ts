import { readFileSync } from 'node:fs';
import { FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';

/** The processor time, in seconds, that the tracer's process uses over one second. */
async function tracerLoad(tessera) {
  const used = async () => (await tessera.child('tracer')).cpu.cumulativeCPUUsage;
  const before = await used();
  await tessera.page.waitForTimeout(1000);
  return (await used()) - before;
}

test('tracing stops at the sample limit, and goes on from there when it is raised', async ({ tessera }) => {
  const first = await tessera.frame();
  const limit = first.samples + 5;
  const raised = await tessera.converge({ samples: limit });
  expect(raised).toMatchObject({ generation: first.generation, samples: limit });
  const shown = limit.toLocaleString('en-US');
  await expect(tessera.page.getByTestId('samples')).toHaveText(`${shown} / ${shown} samples`);
  expect(await tracerLoad(tessera)).toBeLessThan(0.05);

  await tessera.type('Sample limit', 'many');
  await expect(tessera.field('Sample limit')).toHaveValue(String(limit));
  await tessera.type('Sample limit', -3);
  await expect(tessera.field('Sample limit')).toHaveValue('1');
});

test('pause stops the tracer, and resuming keeps the samples', async ({ tessera }) => {
  await tessera.type('Sample limit', 1_000_000);
  await expect(tessera.activity).toHaveText('Rendering');
  await tessera.button('Pause').click();
  await expect(tessera.activity).toHaveText('Paused');
  expect(await tracerLoad(tessera)).toBeLessThan(0.05);
  const paused = await tessera.frame();

  await tessera.page.keyboard.press('Space');
  const resumed = await tessera.fullFrame((frame) => frame.samples > paused.samples);
  expect(resumed.generation).toBe(paused.generation);
});

test('exposure changes the picture and keeps the samples', async ({ tessera }) => {
  const before = await tessera.frame();
  const sky = async () => (await tessera.picture()).colorAt(0.05, 0.05)[1];
  const metered = await sky();

  await tessera.type('Exposure', before.exposureStops - 2);
  await expect.poll(sky).toBeLessThan(0.6 * metered);
  await tessera.page.getByRole('slider', { name: 'Exposure' }).press('ArrowRight');
  const after = await tessera.fullFrame((frame) => Math.abs(frame.exposureStops - before.exposureStops + 1.9) < 1e-6);
  expect(after).toMatchObject({ generation: before.generation, samples: before.samples });

  await tessera.button('Auto').click();
  await expect.poll(async () => Math.abs((await sky()) - metered)).toBeLessThan(10);

  // The click left no focus on the button, so Space does not meter again.
  await tessera.page.keyboard.press('Space');
  await expect(tessera.button('Resume')).toBeVisible();
});

test('the image is saved as shown to PNG, and linear to EXR', async ({ tessera, file }) => {
  await tessera.type('Exposure', -1);
  const { width, height } = await tessera.fullFrame((frame) => frame.exposureStops === -1);
  await expect.poll(async () => (await tessera.picture()).colorAt(0.05, 0.05)[0]).toBeLessThan(140);
  const shown = await tessera.picture();

  await tessera.answerDialogsWith(file('out.png'));
  await tessera.chooseMenuItem('save-image');
  await expect(tessera.notices.last()).toContainText('Saved out.png');
  const png = new Picture(readFileSync(file('out.png')));
  expect([png.width, png.height]).toEqual([width, height]);
  for (const at of [0.05, 0.5]) expect(png.colorAt(at, at)).toEqual(shown.colorAt(at, at));

  await tessera.answerDialogsWith(file('out.exr'));
  await tessera.chooseMenuItem('save-image');
  await expect(tessera.notices.last()).toContainText('Saved out.exr');
  const exr = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(readFileSync(file('out.exr'))).buffer);
  expect([exr.width, exr.height]).toEqual([width, height]);
  // The top left corner, which no shadow on the ground reaches. Rows come from the bottom.
  expect(exr.data[4 * width * (height - 1)]).toBeCloseTo(0.5, 2);

  await tessera.answerDialogsWith(file('no/such/folder.png'));
  await tessera.chooseMenuItem('save-image');
  await expect(tessera.notices.last()).toHaveText(/not saved.*no such file or directory/);
});

test('the panels show what the tracer measured', async ({ tessera }) => {
  const { page } = tessera;
  const { samples } = await tessera.frame();
  await expect(page.getByTestId('Triangles')).toHaveText('480');
  await tessera.tab('Render');
  await expect(page.getByTestId('Samples')).toHaveText(new RegExp(`^${samples.toLocaleString('en-US')} in `));
  await expect(page.getByTestId('Rays a second')).toHaveText(/^[\d.,]+ [kMG]/);
  await expect(page.getByTestId('Longest launch')).toHaveText(/^[\d.,]+ m?s of (8|50)/);

  if (!(await tessera.isOnCuda())) {
    await expect(page.getByTestId('device')).toHaveText(/On the CPU: \w+/);
  }
  const kernels = page.getByRole('region', { name: 'Kernels' });
  const shares = (await kernels.getByRole('cell', { name: /%$/ }).allTextContents()).map(parseFloat);
  expect(Math.min(...shares.slice(0, 2))).toBeGreaterThan(0);
  expect(shares.reduce((sum, share) => sum + share) / 100).toBeCloseTo(1, 1);

  // However many panels are above them, the budget and the kernel times are in view.
  await tessera.type('Sample limit', 1);
  await tessera.resize([900, 640]);
  await expect(page.getByRole('slider', { name: 'Budget' })).toBeInViewport();
  await expect(kernels).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByTestId('Longest launch')).not.toBeInViewport();

  await page.keyboard.press('n');
  await expect(page.getByRole('complementary')).toBeHidden();
  await tessera.fullFrame((frame) => frame.width > 850);
  expect(tessera.errors).toEqual([]);
});
