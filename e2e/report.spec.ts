import { mkdirSync, renameSync } from 'node:fs';
import { BLUE, boxObj, GREEN, paintMtl, pngOf, write, writeBall } from './support/files';
import { expect, test } from './support/fixtures';

test('a missing texture is located under another name, searched for, or dropped', async ({ tessera, file }) => {
  write(file('model/box.mtl'), paintMtl('<b>paint.png'));
  const box = write(file('model/box.obj'), boxObj('box.mtl'));
  write(file('elsewhere/deep/maps/<b>paint.png'), pngOf(BLUE));
  const missing = tessera.report.getByRole('group', { name: 'Missing' });

  async function expectMended(hue, point) {
    await tessera.drop(box);
    await expect(tessera.notices).toHaveText(/box\.obj opened with warnings.*Missing: <b>paint\.png/);
    await expect(missing).toContainText('<b>paint.png');
    await tessera.button('Dismiss').click();
    await tessera.expectHueAt(0.5, 0.5, 'grey');
    const { camera } = await tessera.frame();
    await point();
    await expect(tessera.notices).toContainText('Nothing is missing now');
    await tessera.expectHueAt(0.5, 0.5, hue);
    await expect(missing).toBeHidden();
    expect((await tessera.frame()).camera).toEqual(camera);
  }

  await tessera.answerDialogsWith(write(file('renamed/moss.png'), pngOf(GREEN)));
  await expectMended('green', () => tessera.button('Locate <b>paint.png').click());
  await tessera.answerDialogsWith(file('elsewhere'));
  await expectMended('blue', () => missing.getByRole('button', { name: 'Search a folder…' }).click());
  await expectMended('blue', () => tessera.drop(file('elsewhere/deep')));
});

test('a model that lacks its buffer opens once that is located', async ({ tessera, file }) => {
  mkdirSync(file('model'));
  await writeBall(file('model/green.gltf'), { color: GREEN });
  renameSync(file('model/green.bin'), file('moved.bin'));
  await tessera.drop(file('model/green.gltf'));
  await expect(tessera.notices).toHaveText(/Cannot open green\.gltf.*green\.bin/);
  await tessera.answerDialogsWith(file('moved.bin'));
  await tessera.notices.getByRole('button', { name: 'Locate…' }).click();
  await tessera.expectHueAt(0.5, 0.5, 'green');
  await expect(tessera.notices).toHaveCount(0);
});

test('a report of thousands of lines shows a part, and can be filtered', async ({ tessera, file }) => {
  const parts = Array.from({ length: 2000 }, (_, part) => part);
  write(file('many.mtl'), parts.map((part) => `newmtl m${part}\nmap_Kd map-${part}.png`).join('\n'));
  const faces = parts.map((part) => `usemtl m${part}\nf 1/1 2/1 3/1`);
  await tessera.drop(write(file('many.obj'), [boxObj('many.mtl'), ...faces].join('\n')));
  const lines = tessera.report.getByRole('group', { name: 'Missing' }).getByRole('listitem');
  await expect(lines.last()).toHaveText('Show more (1,900 left)');
  await lines.last().getByRole('button').click();
  await expect(lines).toHaveCount(201);
  await tessera.report.getByRole('searchbox').fill('MAP-1999.');
  await expect(lines).toHaveText([/map-1999\.png/]);
});
