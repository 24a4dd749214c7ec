import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{app,renderer,scripts}/**/*.test.{ts,tsx}'],
    maxWorkers: '100%',
    // Some tests trace images on the CPU, and may share two cores.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
