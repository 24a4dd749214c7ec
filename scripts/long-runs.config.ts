import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

export default defineConfig(base, {
  testDir: '../e2e',
  testMatch: ['soak/kills.ts', 'soak/loads.ts', 'soak/disks.ts', 'window-rate.ts'],
  // Each wait has a limit of its own.
  timeout: 0,
});
