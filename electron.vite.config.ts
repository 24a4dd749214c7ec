import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      rollupOptions: {
        input: {
          index: 'app/main/index.ts',
          engine: 'app/engine/live/index.ts',
          importer: 'app/importer/index.ts',
          'import-worker': 'app/import/workers/worker.ts',
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload cannot be an ES module.
      rollupOptions: { input: 'app/preload/index.ts', output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    worker: { format: 'es' },
    build: {
      rollupOptions: { input: 'renderer/index.html' },
      minify: true,
      // The content policy allows no data: URLs.
      assetsInlineLimit: 0,
      // The notices that the bundled packages' licences ask for.
      license: { fileName: 'licenses.md' },
      chunkSizeWarningLimit: 2000,
    },
  },
});
