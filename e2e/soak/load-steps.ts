// A round of the soak: ten loads, each of files that no earlier load had, and what a user does between two.
import { basename } from 'node:path';
import { expect } from '@playwright/test';
import { writeBrush, writeFireball } from '../support/effect-files';
import { boxObj, paintMtl, pngOf, write, writeBall, writeBallCloud, writeSky } from '../support/files';
import { MB } from '../support/statistics';

const SIZES = [
  [640, 400],
  [700, 400],
  [650, 440],
];
const TABS = ['Scene', 'Material', 'Light', 'Camera', 'Render', 'Objects'];
/** So that it is mapped, as real textures are, and not read. */
const TEXTURE_SIDE = 256;

const colorOf = (seed) => [0.618034, 0.414214, 0.732051].map((step) => 0.1 + 0.8 * ((seed * step) % 1));

function writeTexturedBall(path, seed) {
  const edit = (document) => {
    const image = document
      .createTexture()
      .setMimeType('image/png')
      .setImage(pngOf(colorOf(seed), TEXTURE_SIDE));
    document.getRoot().listMaterials()[0].setBaseColorTexture(image);
  };
  return writeBall(path, { radius: 1 + seed / 1000, segments: 72, edit });
}

function writeBox(path, seed) {
  write(`${path}.png`, pngOf(colorOf(seed), TEXTURE_SIDE));
  write(`${path}.mtl`, paintMtl(`${basename(path)}.png`));
  return write(path, boxObj(`${basename(path)}.mtl`, [1, 1 + seed / 1000, 1]));
}

/** Does `work`, and waits for the finished image that follows. */
async function andSettle(tessera, work) {
  const before = await tessera.frame();
  await work();
  await tessera.page.waitForFunction(
    ({ generation }) => {
      const canvas = document.querySelector('[data-frame]');
      const frame = JSON.parse(canvas.dataset.frame);
      const isDone =
        document.querySelector('[data-activity="done"]') && !document.querySelector('[aria-label=Loading]');
      return isDone && frame.generation > generation && Math.abs(frame.width - canvas.clientWidth) < 2;
    },
    before,
    { polling: 30 },
  );
}

const open = (tessera, path, ...more) =>
  andSettle(tessera, async () => {
    await tessera.drop(path, ...more);
    await expect(tessera.title).toHaveText(basename(path));
  });

const opening = (extension, writer) => async (tessera, stem, seed) =>
  open(tessera, await writer(`${stem}.${extension}`, seed));

/** Each gets a path without an extension, and a number that no other load gets. */
export const LOADS = {
  'textured mesh': opening('glb', writeTexturedBall),
  async 'added model'(tessera, stem, seed) {
    const path = await writeBall(`${stem}.gltf`, { color: colorOf(seed), radius: 1 + seed / 1000 });
    await andSettle(tessera, () => tessera.dropToAdd(path));
    await expect(tessera.title).toContainText('1 more');
  },
  environment: (tessera, stem, seed) => andSettle(tessera, () => tessera.drop(writeSky(`${stem}.hdr`, colorOf(seed)))),
  async project(tessera, stem) {
    await tessera.written('save-project-as', `${stem}.tessera`);
    await andSettle(tessera, () => tessera.chooseMenuItem('toggle-clay'));
    await open(tessera, `${stem}.tessera`);
  },
  async 'bad file'(tessera, stem, seed) {
    await tessera.drop(write(`${stem}.glb`, `glTF, but cut short at ${seed}`));
    const refusal = tessera.notices.filter({ hasText: `Cannot open ${basename(stem)}` });
    await refusal.getByRole('button', { name: 'Dismiss' }).click();
  },
  points: opening('ply', (path, seed) => writeBallCloud(path, [200, 100, seed % 256], 2000 + seed)),
  strands: opening('hair', (path, seed) => writeBrush(path, 50 + Math.floor(seed / 10))),
  volume: opening('vdb', (path, seed) => writeFireball(path, 1 + seed / 1000)),
  /** The next load comes at a different moment of this one each time, and replaces it. */
  async cancelled(tessera, stem, seed) {
    await tessera.drop(await writeBall(`${stem}.glb`, { radius: 1 + seed / 1000, segments: 200 }));
    await tessera.page.waitForTimeout(600 * ((seed * 0.618034) % 1));
    return 'running';
  },
  OBJ: opening('obj', writeBox),
};

const call = (tessera, name, request) =>
  tessera.page.evaluate(([name, request]) => window.tessera[name](request), [name, request]);

const EDITS = [
  (tessera, seed) => call(tessera, 'edit', { type: 'pose', change: { move: [seed / 1000, 0.1, 0] } }),
  (tessera) => call(tessera, 'run', 'duplicate'),
  (tessera, seed) => call(tessera, 'changeSettings', { bounces: 2 + (seed % 3), exposureStops: seed / 1000 }),
  async (tessera) => {
    await call(tessera, 'run', 'delete');
    await call(tessera, 'run', 'undo');
  },
  async (tessera) => {
    await tessera.page.mouse.move(...(await tessera.pointAt(0.5, 0.5)));
    await tessera.page.mouse.wheel(0, 100);
  },
  (tessera) => call(tessera, 'edit', { type: 'give-material', material: { preset: 'Gold' } }),
  (tessera) => call(tessera, 'run', 'toggle-references'),
];

/** An edit, a resize and two changes of the budget, of which the first is tight enough to move data to the host. */
export async function workOn(tessera, gauges, seed) {
  const changeBudget = async (spareBytes) => {
    const budgetBytes = (await gauges.memory()).leastBytes + spareBytes;
    await call(tessera, 'changeLimits', { budgetBytes });
    expect((await gauges.memory()).budgetBytes).toBe(budgetBytes);
  };
  await changeBudget(MB);
  await andSettle(tessera, async () => {
    await call(tessera, 'run', 'select-all');
    await EDITS[seed % EDITS.length](tessera, seed);
    await changeBudget((64 + (seed % 64)) * MB);
    const width = await tessera.page.evaluate(() => innerWidth);
    await tessera.resize(SIZES[(SIZES.findIndex(([other]) => other === width) + 1) % SIZES.length]);
  });
}

/** Brings back the scene, the size, the tab and the budget at which every reading is taken. */
export async function returnToStart(tessera, files, round) {
  await tessera.tab(TABS[round % TABS.length]);
  await call(tessera, 'changeLimits', { budgetBytes: null });
  await tessera.resize(SIZES[0]);
  await call(tessera, 'changeSettings', { denoise: true });
  await open(tessera, ...files);
  await call(tessera, 'changeSettings', { denoise: false });
  await tessera.tab(TABS[0]);
}
