// A benchmark: it drags the packaged app's camera to and fro, and times each move until the X server shows its frame.
import { copyFileSync, cpSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UNPACKED } from '../../scripts/package/config';
import { expect, test } from './fixtures';
import { Screen } from './screen';

const { TESSERA_SCREEN, TESSERA_FILES = '[]', TESSERA_VIEWPORT = '1920x1080' } = process.env;
const [WIDTH, HEIGHT] = TESSERA_VIEWPORT.split('x').map(Number);
const SECONDS = 5;
const SETTLING_MS = 8000;
/** A plain mouse reports 125 times a second. */
const MOUSE_MS = 8;
const SIDES = [-0.05, 0.05];

/** Gives the places on the screen of the window and of a row low in the viewport, which is drawn late. */
async function fitViewport({ page, canvas }) {
  await page.evaluate(() => window.moveTo(0, 0));
  const fits = async () => {
    const { width, height } = await canvas.boundingBox();
    const missing = [WIDTH - width, HEIGHT - height].map(Math.round);
    await page.evaluate(([x, y]) => window.resizeBy(x, y), missing);
    return missing.map(Math.abs);
  };
  await expect.poll(fits, { intervals: [500] }).toEqual([0, 0]);
  const { menu, ...frame } = await page.evaluate(() => ({
    ...{ x: screenX, y: screenY, width: outerWidth, height: outerHeight },
    menu: outerHeight - innerHeight,
  }));
  const { x, y } = await canvas.boundingBox();
  return {
    frame,
    probe: { x: frame.x + Math.round(x), y: frame.y + menu + Math.round(y + 0.7 * HEIGHT), width: WIDTH },
  };
}

const distance = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0);

/** Holds the button down, and knows what the probe shows at each side of the drag. */
async function startDrag(tessera, readProbe) {
  const devtools = await tessera.page.context().newCDPSession(tessera.page);
  const [x, y] = await tessera.pointAt(0.5, 0.5);
  const moveTo = (side, tremor = 0) =>
    devtools.send('Input.dispatchMouseEvent', {
      ...{ type: 'mouseMoved', button: 'left', buttons: 1 },
      ...{ x: x + SIDES[side] * HEIGHT + tremor, y },
    });
  await tessera.page.mouse.move(x, y);
  await tessera.page.mouse.down();
  const looks = [];
  for (const side of [0, 1]) {
    moveTo(side);
    await sleep(1500);
    looks.push(readProbe());
  }
  expect(distance(...looks) / WIDTH, 'how much the two views differ').toBeGreaterThan(3);
  const shows = (side, probe = readProbe()) => distance(probe, looks[side]) < distance(probe, looks[1 - side]);
  return { moveTo, shows };
}

/** `pauseMs` gives the wait between a frame and the next move. With `isSteady` the mouse never rests. */
async function timeMoves(tessera, { moveTo, shows }, { pauseMs, isSteady }) {
  let [side, reports, fullFrames] = [1, 0, 0];
  const mouse = isSteady && setInterval(() => moveTo(side, ++reports % 3), MOUSE_MS);
  const times = [];
  for (const end = performance.now() + 1000 * SECONDS; side === 0 || performance.now() < end;) {
    await sleep(pauseMs());
    // A move counts only from a screen that shows the other side.
    while (!shows(side)) await sleep(1);
    const start = performance.now();
    moveTo((side = 1 - side));
    while (!shows(side)) await sleep(1);
    times.push(performance.now() - start);
    if ((await tessera.frame()).divisor === 1) fullFrames++;
  }
  clearInterval(mouse);
  await moveTo(side);
  times.sort((a, b) => a - b);
  const at = (share) => +times[Math.floor(share * times.length)].toFixed(1);
  return { Moves: times.length, 'Median, ms': at(0.5), '90%, ms': at(0.9), 'At full size': fullFrames };
}

test('from a camera move to the frame on screen', async ({ user }) => {
  cpSync(UNPACKED, user.file('app'), { recursive: true });
  const files = JSON.parse(TESSERA_FILES).map(
    (path) => (copyFileSync(path, user.file(basename(path))), basename(path)),
  );
  const tessera = await user.openWindow(user.file('app/tessera'), files);
  const screen = new Screen(TESSERA_SCREEN);
  const { frame, probe } = await fitViewport(tessera);
  if (files.length > 0) await expect(tessera.title).toHaveText(files[0]);
  await tessera.fullFrame();
  await sleep(SETTLING_MS);
  await tessera.tab('Render');
  await tessera.page.keyboard.press('s');
  await tessera.page.getByRole('tab', { name: 'Kernels' }).click();
  await sleep(1000);
  writeFileSync(join(TESSERA_SCREEN, 'window.png'), screen.png(frame));
  await tessera.page.keyboard.press('s');

  const drag = await startDrag(tessera, () => screen.row(probe));
  const between = (least, most) => () => least + (most - least) * Math.random();
  console.table({
    'A move after each frame': await timeMoves(tessera, drag, { pauseMs: between(0, 17) }),
    'In a steady drag': await timeMoves(tessera, drag, { pauseMs: between(30, 47), isSteady: true }),
    'From rest': await timeMoves(tessera, drag, { pauseMs: between(300, 400) }),
  });
  expect(tessera.errors).toEqual([]);
});
