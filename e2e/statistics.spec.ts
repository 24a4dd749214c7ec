import { expect, test } from './support/fixtures';
import { cellsOf, exported, MB, megabytesIn } from './support/statistics';

const DURATION = /^[\d.,]+ m?s$/;
const PERCENT = /^\d+%$/;
const COUNT = /^[\d,]+$/;
const BYTES = /^[\d,]+ B$/;
const MEASURE = /^[\d.,]+$/;

const chooseTab = ({ page }, name) => page.getByRole('tab', { name }).click();

test('the drawer explains kernels, launches and memory, exports them, and leaves the image alone', async ({
  tessera,
  file,
}) => {
  const { page } = tessera;
  const before = await tessera.frame();
  const isCuda = await tessera.isOnCuda();
  await page.keyboard.press('s');
  const stats = await exported(tessera, 'JSON', file('stats.json'));
  expect(stats.samples).toBe(before.samples);

  const film = stats.memory.uses.find(({ use }) => use === 'film').deviceBytes;
  expect(film).toBeGreaterThan(before.width * before.height * 12);
  expect(megabytesIn(await cellsOf(tessera, 'Memory by use', 'Film').first().textContent())).toBeCloseTo(film / MB, 1);
  await expect(cellsOf(tessera, 'Largest textures and meshes', /ball/).first()).toHaveText('mesh');

  await page.getByRole('tab', { name: 'Memory' }).press('ArrowRight');
  const common = [PERCENT, DURATION, COUNT, MEASURE];
  const ofGpu = [COUNT, BYTES, /^([\d,]+ B|–)$/, BYTES, COUNT, /128/, COUNT, PERCENT, /^[A-Z]/, MEASURE];
  const closest = cellsOf(tessera, 'Measured kernels', 'meshClosest');
  await expect(closest).toHaveText(isCuda ? [...common, ...ofGpu] : common);
  const { launches } = stats.kernels.find(({ name }) => name === 'meshClosest');
  await expect(closest.nth(2)).toHaveText(launches.toLocaleString('en-US'));
  await expect(page.getByText('belong to a GPU')).toBeVisible({ visible: !isCuda });
  // This scene has one instance and no alpha, so the other variants are not listed.
  await expect(page.getByRole('rowheader', { name: /^(mesh|trace)/ })).toHaveText(['meshClosest', 'meshShadow']);
  await page.getByText('Share', { exact: true }).hover();
  await expect(page.getByRole('tooltip')).toHaveText('Of the time in all kernels');
  // With no CUDA in the build, the tooltip lies over the tabs.
  await page.mouse.move(0, 0, { steps: 5 });
  await expect(page.getByRole('tooltip')).toHaveCount(0);

  await chooseTab(tessera, 'Launches');
  await expect(page.getByTestId('Launches')).toHaveText(stats.launches.count.toLocaleString('en-US'));
  const watchdog = isCuda ? `watchdog is ${stats.device.hasWatchdog ? 'on' : 'off'}` : 'no watchdog';
  await expect(page.getByTestId('watchdog')).toContainText(watchdog);
  await page.getByRole('application', { name: 'Launch times against the budget' }).hover();
  await expect(page.getByText(/ of (8|50) ms, [\d,]+ rays parked/)).toBeVisible();

  const { traceEvents } = await exported(tessera, 'Chrome trace', file('trace.json'));
  const slices = (name) => traceEvents.filter((event) => event.ph === 'X' && event.name === name);
  expect(slices('launch')).toHaveLength(stats.launches.recent.length);
  expect(slices('meshClosest').length).toBeGreaterThan(0);

  await chooseTab(tessera, 'Traversal');
  await tessera.button('Compare with stack traversal').click();
  const speeds = 'Millions of rays a second';
  await expect(cellsOf(tessera, speeds, 'Stackless').first()).toHaveText(MEASURE);
  await expect(cellsOf(tessera, speeds, 'Binary, local stack').first()).toHaveText(MEASURE);
  await expect(cellsOf(tessera, speeds, 'Stackless / best stack').first()).toHaveText(/^\d+\.\d\d×$/);
  await expect(page.getByRole('tabpanel', { name: 'Traversal' })).toContainText('All kernels agree on every ray');

  await tessera.button('Close the statistics').click();
  await expect(page.getByRole('region', { name: 'Statistics', exact: true })).toHaveCount(0);
  expect(await tessera.frame()).toEqual(before);
  expect(tessera.errors).toEqual([]);
});

test('overlays show the tiles and the traversal cost', async ({ tessera }) => {
  const { page } = tessera;
  const before = await tessera.frame();
  const plain = await tessera.picture();
  const isPlain = async () => (await tessera.picture()).data.equals(plain.data);

  await tessera.button('Show tiles').click();
  const tiles = page.getByRole('img', { name: 'Tiles' });
  await expect(page.getByRole('region', { name: 'Key to the tiles' })).toContainText(/samples? of/);
  await expect(tiles).toHaveAttribute('viewBox', `0 0 ${before.width} ${before.height}`);
  expect(await tiles.evaluate((svg) => svg.getBBox().width)).toBeGreaterThan(0);
  await tessera.button('Show tiles').click();
  await expect.poll(isPlain).toBe(true);
  expect(await tessera.frame()).toEqual(before);

  // Rays that miss the ball cost next to nothing, which is the ramp's dark blue.
  await tessera.button('Show traversal cost').click();
  await expect(page.getByRole('region', { name: 'Key to the traversal cost' })).toContainText('512');
  await tessera.expectHueAt(0.95, 0.95, 'blue');
  const cost = await tessera.picture();
  expect(cost.colorAt(0.5, 0.5)[1]).toBeGreaterThan(cost.colorAt(0.95, 0.95)[1] + 40);
  await tessera.button('Show traversal cost').click();
  await tessera.expectHueAt(0.5, 0.5, 'red');
  expect(tessera.errors).toEqual([]);
});

test('a block size can be overridden and reset, and one that the registers do not allow is refused', async ({
  tessera,
  file,
}) => {
  test.skip(!(await tessera.isOnCuda()), 'Only CUDA has blocks');
  const before = await tessera.frame();
  await tessera.button('Details of kernels').click();
  const shade = async () =>
    (await exported(tessera, 'JSON', file('stats.json'))).kernels.find(({ name }) => name === 'shade');
  const usual = await shade();
  const size = tessera.page.getByRole('combobox', { name: 'Block size of shade' });
  const blocksPerMultiprocessor = cellsOf(tessera, 'Measured kernels', 'shade').nth(10);

  await size.selectOption('32');
  await expect(blocksPerMultiprocessor).not.toHaveText(String(usual.blocksPerMultiprocessor));
  expect((await shade()).blockThreads).toBe(32);

  // A block has 65,536 registers, and shading takes more than 64 a thread.
  await size.selectOption('1024');
  await expect(tessera.notices).toContainText('The block size was not changed');
  await expect(tessera.notices).toContainText(new RegExp(`1024 threads x .*\\b${usual.registers}\\b`));
  await expect(size).toHaveValue('32');

  await tessera.button('Default block size of shade').click();
  await expect(blocksPerMultiprocessor).toHaveText(String(usual.blocksPerMultiprocessor));
  await expect(size).toHaveValue(String(usual.blockThreads));
  expect(await tessera.frame()).toEqual(before);
});
