import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base } from '@playwright/test';
import { writeBall, writeSky } from './files';
import { Tessera } from './tessera';

export { expect } from '@playwright/test';

export const test = base.extend({
  /** The path of a file in this test's own folder. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async file({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
    await use((name = '') => join(folder, name));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  },

  async launch({ file }, use) {
    const launched = [];
    await use(async (options) => {
      launched.push(await Tessera.launch(file(), options));
      return launched.at(-1);
    });
    for (const tessera of launched.filter(({ page }) => !page.isClosed())) {
      await tessera.answerQuestionsWith('Don’t Save');
      await tessera.app.close();
    }
  },

  /** The app, at rest on a red ball under a grey sky. */
  async tessera({ file, launch }, use) {
    const tessera = await launch({
      args: [await writeBall(file('red.glb')), writeSky(file('grey.hdr'), [0.5, 0.5, 0.5])],
    });
    await tessera.converge();
    await use(tessera);
  },
});
