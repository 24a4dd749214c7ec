import { PNG } from 'pngjs';
import { WHITE, writeBall, writeSky } from './support/files';
import { expect, test } from './support/fixtures';
import { cellsOf, exported, MB, megabytesIn } from './support/statistics';

const TEXTURE = '<b>rind</b>, base color';

/** A texture of 21 MB in which every level differs from place to place, so that a misplaced one would show. */
function stripe(document) {
  const image = new PNG({ width: 2048, height: 2048 });
  image.data.fill(Buffer.from(Array.from({ length: 2047 }, (_, x) => [x >> 3, x & 255, 40, 255]).flat()));
  const png = PNG.sync.write(image, { filterType: 0, deflateLevel: 1, deflateStrategy: 0 });
  const [material] = document.getRoot().listMaterials();
  material.setName('<b>rind</b>').setBaseColorTexture(document.createTexture().setImage(png).setMimeType('image/png'));
}

const memoryPanelOf = ({ page }) => page.getByRole('region', { name: /^(Memory|VRAM)$/ });

async function expectBudget(tessera, megabytes) {
  const shown = async () => (await memoryPanelOf(tessera).getByRole('heading').textContent()).split(' of ')[1];
  await expect.poll(async () => megabytesIn(await shown())).toBe(megabytes);
  await expect(tessera.field('Budget, MB')).toHaveValue(String(megabytes));
}

test('a lower budget moves textures to the host with the same image, and a higher one brings them back', async ({
  launch,
  file,
}) => {
  const model = await writeBall(file('melon.glb'), { color: WHITE, edit: stripe });
  const tessera = await launch({ args: [model, writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])] });
  const { page } = tessera;
  await expect(page.getByTestId('Textures')).toHaveText('1');
  await expect(tessera.loading).toBeHidden();
  // On a fast device the default limit is past before ours is typed, so the image is started again.
  const traceAgain = async (bounces) => {
    const after = await tessera.converge();
    await tessera.type('Bounces', bounces);
    return tessera.converge({ after });
  };
  const before = await traceAgain(2);
  const pixels = async () => (await tessera.picture()).data;
  const picture = await pixels();
  const expectSamePicture = () => expect.poll(async () => (await pixels()).equals(picture)).toBe(true);
  const where = cellsOf(tessera, 'Largest textures and meshes', TEXTURE).nth(3);
  const notes = page.getByTestId('memory-notes');

  await tessera.button('Details of memory').click();
  await expect(where).toHaveText('Device');
  const roomy = (await exported(tessera, 'JSON', file('roomy.json'))).memory;
  expect(roomy.hostBytes).toBe(0);

  const budget = Math.ceil(roomy.leastBytes / MB) + 8;
  await tessera.type('Budget, MB', budget);
  await expectBudget(tessera, budget);
  await expect(where).toHaveText(/^(Levels? [\d–, ]+ on the host|Host)$/);
  await expect(notes).toHaveText(/MB of .*textures.* moved to the host/);
  const tight = await exported(tessera, 'JSON', file('tight.json'));
  expect(tight.samples).toBe(before.samples);
  expect(tight.memory.peakDeviceBytes).toBeLessThanOrEqual(budget * MB);
  expect(tight.memory.uses.reduce((sum, use) => sum + use.deviceBytes, 0)).toBe(tight.memory.deviceBytes);
  expect(tight.memory.uses.find(({ use }) => use === 'textures').hostBytes).toBeGreaterThan(8 * MB);
  expect(megabytesIn(await memoryPanelOf(tessera).getByTestId('Host').textContent())).toBeCloseTo(
    tight.memory.hostBytes / MB,
    0,
  );
  await tessera.button('Close the statistics').click();
  expect(await tessera.frame()).toEqual(before);
  await expectSamePicture();

  await traceAgain(3);
  await traceAgain(2);
  await expectSamePicture();

  const traced = await tessera.frame();
  await tessera.button('Default budget').click();
  await expect(notes).toBeHidden();
  await expect(tessera.button('Default budget')).toBeHidden();
  await tessera.button('Details of memory').click();
  await expect(where).toHaveText('Device');
  const again = await exported(tessera, 'JSON', file('again.json'));
  expect(again.memory).toMatchObject({ hostBytes: 0, budgetBytes: roomy.budgetBytes });
  expect(again.samples).toBe(traced.samples);
  expect(await tessera.frame()).toEqual(traced);
  expect(tessera.errors).toEqual([]);
});

test('a budget that is too small is refused with the figure needed, and the slider ends there', async ({
  tessera,
  file,
}) => {
  await tessera.button('Details of memory').click();
  const { memory } = await exported(tessera, 'JSON', file('stats.json'));
  const least = Math.ceil(memory.leastBytes / MB);
  const usual = await tessera.field('Budget, MB').inputValue();

  await tessera.type('Budget, MB', least - 1);
  await expect(tessera.notices).toContainText('The budget was not changed');
  const figures = (await tessera.notices.textContent()).match(/[\d.,]+ MB/g).map(megabytesIn);
  expect(figures.map(Math.ceil)).toContain(least);
  await expect(tessera.field('Budget, MB')).toHaveValue(usual);

  const slider = tessera.page.getByRole('slider', { name: 'Budget, MB' });
  await slider.press('Home');
  await expectBudget(tessera, least);
  await expect(tessera.notices).toHaveCount(0);
  await tessera.converge({ samples: (await tessera.frame()).samples + 1 });
  await tessera.button('Close the statistics').click();
  await tessera.expectHueAt(0.5, 0.5, 'red');
});
