import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PAGE_ORIGIN, pageServer } from './page-server';

test("only the page's own files are served, each under the content policy", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'tessera-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'page/assets'), { recursive: true });
  writeFileSync(join(folder, 'page/assets/app.js'), 'inside');
  writeFileSync(join(folder, 'other.js'), 'outside');
  const serve = await pageServer(join(folder, 'page'));

  const response = await serve({ url: `${PAGE_ORIGIN}/assets/app.js` });
  expect(await response.text()).toBe('inside');
  expect(response.headers.get('Content-Security-Policy')).toContain("default-src 'none'");
  for (const path of ['/../other.js', '/..%2Fother.js', join(folder, 'other.js'), '.other/assets/app.js']) {
    expect((await serve({ url: PAGE_ORIGIN + path })).status).toBe(404);
  }
});
