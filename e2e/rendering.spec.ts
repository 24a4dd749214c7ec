import { readFileSync } from 'node:fs';
import { FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { writeBall } from './support/files';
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
  await tessera.button('Save the image').click();
  await expect(tessera.notices.last()).toContainText('Saved out.png');
  const png = new Picture(readFileSync(file('out.png')));
  expect([png.width, png.height]).toEqual([width, height]);
  for (const at of [0.05, 0.5]) expect(png.colorAt(at, at)).toEqual(shown.colorAt(at, at));

  await tessera.answerDialogsWith(file('out.exr'));
  await tessera.chooseMenuItem('save-image');
  await expect(tessera.notices.last()).toContainText('Saved out.exr');
  const exr = new EXRLoader().setDataType(FloatType).parse(new Uint8Array(readFileSync(file('out.exr'))).buffer);
  expect([exr.width, exr.height]).toEqual([width, height]);
  expect(exr.data[0]).toBeCloseTo(0.5, 2);

  await tessera.answerDialogsWith(file('no/such/folder.png'));
  await tessera.chooseMenuItem('save-image');
  await expect(tessera.notices.last()).toHaveText(/not saved.*no such file or directory/);
});

test('the panels show what the tracer measured', async ({ tessera, file }) => {
  const { page } = tessera;
  const { samples, width, height } = await tessera.frame();
  await expect(page.getByTestId('Samples')).toHaveText(new RegExp(`^${samples.toLocaleString('en-US')} in `));
  await expect(page.getByTestId('Rays a second')).toHaveText(/^[\d.,]+ [kMG]/);
  await expect(page.getByTestId('Longest launch')).toHaveText(/^[\d.,]+ m?s of (8|50)/);
  await expect(page.getByTestId('Triangles')).toHaveText('480');

  const cellsOf = (name) =>
    page
      .getByRole('row')
      .filter({ has: page.getByRole('rowheader', { name, exact: true }) })
      .getByRole('cell');
  const measured = /^[\d.,]+ m?s$/;
  if (await page.getByRole('contentinfo').getByText('CUDA').isVisible()) {
    await expect(cellsOf('meshClosest')).toHaveText([measured, /^\d+$/, /^\d+$/, /^\d+%$/]);
  } else {
    await expect(page.getByTestId('device')).toHaveText(/On the CPU: \w+/);
    await expect(cellsOf('meshClosest')).toHaveText([measured, '–', '–', '–']);
  }

  // This scene runs two of the traversal kernels, and the rest are not listed.
  await expect(page.getByRole('rowheader', { name: /Closest|Shadow/ })).toHaveText(['meshClosest', 'meshShadow']);

  const memory = page.getByRole('region', { name: /^(Memory|VRAM)$/ });
  const megabytes = (text) => Number(/([\d.,]+) MB$/.exec(text)[1].replaceAll(',', ''));
  const uses = (await memory.getByRole('cell').allTextContents()).map(megabytes);
  const total = megabytes(await memory.getByRole('heading').textContent());
  expect(uses.reduce((sum, use) => sum + use) / total).toBeCloseTo(1, 1);
  expect(megabytes(await cellsOf('Film').textContent())).toBeGreaterThan((width * height * 12) / 2 ** 20);

  // Another scene brings other kernels, and the bar keeps the table's order.
  const veil = (document) => document.getRoot().listMaterials()[0].setAlphaMode('BLEND').setAlpha(0.5);
  await tessera.drop(await writeBall(file('veiled.glb'), { edit: veil }));
  await expect(cellsOf('meshClosestAlpha').first()).toHaveText(measured);
  const isBarInOrder = (panel) => {
    const swatches = [...panel.querySelectorAll('.swatch')].map((swatch) => getComputedStyle(swatch).backgroundColor);
    const parts = [...panel.querySelectorAll('.share-bar path')].sort((a, b) => a.getBBox().x - b.getBBox().x);
    const rows = parts.map((part) => swatches.indexOf(getComputedStyle(part).fill));
    return rows.length > 3 && rows.every((row, index) => row > (rows[index - 1] ?? -1));
  };
  await expect.poll(() => page.getByRole('region', { name: 'Kernels' }).evaluate(isBarInOrder)).toBe(true);

  await page.keyboard.press('n');
  await expect(page.getByRole('complementary')).toBeHidden();
  await tessera.fullFrame((frame) => frame.width > width);
  expect(tessera.errors).toEqual([]);
});
