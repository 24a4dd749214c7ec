import { readFileSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';
import { pngOf, RED, WHITE, writeBall } from '../support/files';
import { Picture } from '../support/picture';
import { User } from './user';

export { expect };

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async user({}, use) {
    const user = new User();
    await use(user);
    await user.leave();
  },
});

/** Its texture needs a decoder, which a package could lose. */
export async function expectRedBallFrom(user, program, ...flags) {
  const model = await writeBall(user.file('painted ball.glb'), { color: WHITE, edit: paintRed });
  user.run(program, 'render', model, '--size', '64x64', '--spp', '4', '--out', 'ball.png', ...flags);
  expect(new Picture(readFileSync(user.file('ball.png'))).hueAt(0.5, 0.5)).toBe('red');
}

/** A small window and few samples, for a tracer on the CPU. */
export function makeLight({ page }) {
  return page.evaluate(() => {
    window.resizeTo(720, 480);
    return window.tessera.changeSettings({ sampleLimit: 4, denoise: false });
  });
}

function paintRed(document) {
  const texture = document.createTexture().setImage(pngOf(RED)).setMimeType('image/png');
  document.getRoot().listMaterials()[0].setBaseColorTexture(texture);
}
