import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  testIgnore: 'installed/**',
  // With no GPU, one window's tracer already takes every core.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 45_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
});
