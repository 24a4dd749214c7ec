import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeBrush, writeFireball } from './support/effect-files';
import { expect, test } from './support/fixtures';
import { Picture } from './support/picture';
import { ROOT } from './support/tessera';

const HUES = ['red', 'green', 'blue'];
/** Enough to tell hues apart. */
const SAMPLES = 1;

test('scattering, hair, a volume, fog and blur are set, saved, opened again and rendered by the command line', async ({
  tessera,
  file,
}) => {
  const { page } = tessera;
  const group = (name) => page.getByRole('region', { name, exact: true });
  const expectShare = (hue) => tessera.expectTraced((picture) => picture.region(hue).share);
  /** Makes a change, and gives the finished picture after it. */
  async function pictureAfter(change) {
    const after = await tessera.frame();
    await change();
    await tessera.converge({ samples: SAMPLES, after });
    return tessera.traced();
  }
  async function editMaterial(name) {
    await tessera.tab('Material');
    await page.getByRole('group', { name: 'The scene’s materials' }).getByRole('button', { name }).click();
  }

  await test.step('light goes under the surface of the ball', async () => {
    await tessera.tab('Material');
    await tessera.type('Base colour, in hex', '#ffffff');
    await tessera.panel('Subsurface');
    await tessera.type('Subsurface colour, in hex', '#20e020');
    await tessera.type('Subsurface scale', 2);
    await expect(tessera.field('Red radius')).toHaveValue('40.00');
    await tessera.type('Subsurface amount', 1);
    await expectShare('green').toBeGreaterThan(0.05);
    await expect(group('Hair').or(group('Volume'))).toBeHidden();
  });

  await test.step('hair is dyed, and made wider', async () => {
    await tessera.dropToAdd(writeBrush(file('brush.hair')));
    await editMaterial('Hair');
    await tessera.type('Dye colour, in hex', '#2040ff');
    await expect(group('Surface')).toBeHidden();
    const thin = (await pictureAfter(() => tessera.type('Melanin', 0))).region('blue').share;
    await tessera.type('Strand width', 6);
    await expectShare('blue').toBeGreaterThan(Math.max(1.5 * thin, 0.005));
    await expect(page.getByTestId('Strands')).toHaveText('150');
  });

  await test.step('a volume glows, until it is told not to', async () => {
    await tessera.dropToAdd(writeFireball(file('fire.vdb')));
    await expect(page.getByTestId('Voxels')).toBeVisible();
    await editMaterial('Fire');
    await tessera.type('Temperature', 1500);
    await expectShare('red').toBeGreaterThan(0.002);
    await tessera.type('Glow', 0);
    await expectShare('red').toBe(0);
    await tessera.type('Volume colour, in hex', '#ff2020');
    await expectShare('red').toBeGreaterThan(0.002);
  });

  await test.step('a turntable blurs, and dark fog dims', async () => {
    await tessera.tab('Camera');
    await tessera.flip('Motion blur');
    await tessera.converge({ samples: SAMPLES });
    const sharp = await tessera.traced();
    const blurred = await pictureAfter(() => tessera.type('Seconds for a turn', 0.5));
    expect(blurred.data.equals(sharp.data)).toBe(false);
    await tessera.tab('Light');
    await tessera.flip('Fog');
    const foggy = await pictureAfter(() => tessera.type('Fog colour, in hex', '#000000'));
    expect(foggy.colorAt(0.5, 0.1)[1]).toBeLessThan(blurred.colorAt(0.5, 0.1)[1] - 5);
  });

  await test.step('the project brings the same image back', async () => {
    const film = await tessera.filmHash(file('before.exr'));
    await tessera.written('save-project', file('all.tessera'));
    await pictureAfter(() => tessera.flip('Fog'));
    await pictureAfter(() => tessera.drop(file('all.tessera')));
    await expect(page.getByRole('switch', { name: 'Fog' })).toBeChecked();
    expect(await tessera.filmHash(file('after.exr'))).toBe(film);
    expect(tessera.errors).toEqual([]);
  });

  await test.step('the command line renders it, with its flags over it', () => {
    function huesWith(...flags) {
      const args = ['render', file('all.tessera'), '--size', '96x64', '--spp', '16', '--out', file('cli.png')];
      const env = { ...process.env, TESSERA_CACHE_DIR: file('scenes') };
      execFileSync(process.execPath, [join(ROOT, 'out/cli/tessera.mjs'), ...args, ...flags], { env, stdio: 'pipe' });
      const picture = new Picture(readFileSync(file('cli.png')));
      return HUES.filter((hue) => picture.region(hue).share > 0.002);
    }
    expect(huesWith()).toEqual(HUES);
    expect(huesWith('--material', 'black-hair', '--material', 'smoke')).toEqual(['green']);
  });
});
