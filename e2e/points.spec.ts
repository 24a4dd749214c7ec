import { writeBallCloud } from './support/files';
import { expect, test } from './support/fixtures';

test('a cloud beside a mesh is traced, restyled with no import, undone, saved and opened again', async ({
  tessera,
  file,
}) => {
  const { page, app } = tessera;
  const panel = page.getByRole('region', { name: 'Points', exact: true });
  const coloring = panel.getByRole('combobox', { name: 'Colour by' });
  const expectShare = (hue) => tessera.expectTraced((picture) => picture.region(hue).share);
  await expect(panel).toBeHidden();

  await tessera.dropToAdd(writeBallCloud(file('scan.ply'), [30, 230, 30]));
  await expect(tessera.models).toContainText('2,000 points');
  await expectShare('green').toBeGreaterThan(0.03);
  await tessera.converge();
  const picture = await tessera.traced();
  const closed = picture.region('green').share;
  // The two balls are of one size, so a cloud with holes would cover less than the mesh.
  expect(closed).toBeGreaterThan(0.75 * picture.region('red').share);
  await expect(coloring.getByRole('option', { name: /Class/ })).toBeDisabled();

  await app.evaluate(({ utilityProcess }) => {
    const { fork } = utilityProcess;
    globalThis.forks = 0;
    utilityProcess.fork = (...args) => (globalThis.forks++, fork(...args));
  });
  await tessera.type('Point size', 0.1);
  await expectShare('green').toBeLessThan(closed / 2);
  await tessera.chooseMenuItem('undo');
  await expectShare('green').toBeGreaterThan(0.9 * closed);
  await expect(tessera.field('Point size')).toHaveValue('1.00');
  await coloring.selectOption({ label: 'Material alone' });
  await expectShare('green').toBe(0);
  expect(await app.evaluate(() => globalThis.forks)).toBe(0);

  await tessera.written('save-project', file('scan.tessera'));
  await coloring.selectOption({ label: 'File' });
  await expectShare('green').toBeGreaterThan(0.9 * closed);
  await tessera.drop(file('scan.tessera'));
  await expectShare('green').toBe(0);
  await expect(coloring.getByRole('option', { selected: true })).toHaveText('Material alone');
  await expect(page.getByTestId('Points')).toHaveText('2,000');
  expect(tessera.errors).toEqual([]);
});
