// A benchmark: it prints the page's frame rates, beside that of the same window at rest.
import { writeCrowd } from './support/files';
import { expect, test } from './support/fixtures';

const SECONDS = 4;
const LATE_MS = 25;

/** Calls `act` with a rising number for as long as the frames are counted. */
async function frameRate({ page }, act = () => page.waitForTimeout(100)) {
  const counting = page.evaluate(async (seconds) => {
    const times = [await new Promise(requestAnimationFrame)];
    while (times.at(-1) < times[0] + 1000 * seconds) times.push(await new Promise(requestAnimationFrame));
    return times.slice(1).map((time, at) => time - times[at]);
  }, SECONDS);
  let gaps;
  void counting.then((counted) => (gaps = counted));
  for (let step = 0; !gaps; step++) await act(step);
  const total = gaps.reduce((sum, gap) => sum + gap);
  return {
    perSecond: (1000 * gaps.length) / total,
    late: gaps.filter((gap) => gap > LATE_MS).length,
    longestMs: Math.max(...gaps),
  };
}

async function whileDragging(tessera, [x, y]) {
  const { mouse } = tessera.page;
  await mouse.move(x, y);
  await mouse.down();
  const rate = await frameRate(tessera, (step) => mouse.move(x + 30 * Math.sin(step / 10), y));
  await mouse.up();
  return rate;
}

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test('the window’s own frames a second', async ({ launch, file }) => {
  const tessera = await launch({ size: [1280, 720] });
  const { page } = tessera;
  await tessera.converge({ samples: 1 });
  const rates = { 'At rest': await frameRate(tessera) };
  await page.evaluate(() => window.tessera.changeSettings({ sampleLimit: 1_000_000, denoise: true }));
  rates.Tracing = await frameRate(tessera);
  rates.Orbiting = await whileDragging(tessera, await tessera.pointAt(0.5, 0.5));
  await tessera.clickAt(0.5, 0.8);
  rates['Dragging a material’s slider'] = await whileDragging(
    tessera,
    await middleOf(page.getByRole('slider', { name: 'Roughness', exact: true })),
  );

  await tessera.drop(writeCrowd(file('crowd.gltf'), 100_000));
  await expect(tessera.title).toHaveText('crowd.gltf');
  await tessera.object('bough 3').click();
  await page.keyboard.press('w');
  await tessera.fullFrame();
  rates['Moving 1,000 of 100,000 objects'] = await whileDragging(
    tessera,
    await middleOf(page.locator('[data-handle=free]')),
  );
  await page.getByRole('searchbox', { name: 'Find objects' }).fill('leaf');
  await tessera.object('leaf 5').hover();
  rates['Scrolling 100,000 rows'] = await frameRate(tessera, () => page.mouse.wheel(0, 100));

  const rows = Object.entries(rates).map(([name, { perSecond, late, longestMs }]) => [
    name,
    {
      'Frames/s': +perSecond.toFixed(1),
      'Of the rate at rest': +(perSecond / rates['At rest'].perSecond).toFixed(2),
      'Late frames': late,
      'Longest, ms': Math.round(longestMs),
    },
  ]);
  console.table(Object.fromEntries(rows));
  expect(tessera.errors).toEqual([]);
});
