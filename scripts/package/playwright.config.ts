import { defineConfig } from '@playwright/test';
import base from '../../playwright.config';

export default defineConfig(base, {
  testDir: '../../e2e/installed',
  testIgnore: [],
  timeout: 600_000,
  projects: [{ name: 'tests' }, { name: 'screen', testMatch: 'screen-latency.ts' }],
});
