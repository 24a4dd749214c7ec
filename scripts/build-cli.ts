// Builds the command line into out/cli, a folder that needs only Node.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OUTPUT = join(ROOT, 'out/cli');
/** Loaded at run time by app/import/decoders.ts. */
const DECODER_PACKAGES = ['sharp', '@img/sharp-wasm32', 'draco3d', 'mikktspace', 'laz-perf'];
const UNUSED_IN_PACKAGES = /\.(md|map|[cm]?ts|drc)$/;
/** Without the addon, `inspect` still works and the other commands say what is missing. */
const NATIVE_FILES = ['tessera.node', 'tessera-bench', 'tessera-compile', 'denoise', 'volume'].map(
  (name) => `build/native/${name}`,
);

/** Bundled CommonJS packages call `require`, which an ES module lacks. */
const BANNER = `#!/usr/bin/env node
import { createRequire as createBundleRequire } from 'node:module';
const require = createBundleRequire(import.meta.url);`;

/** Vite's `?raw` and `?url&inline` imports, so that one source serves both bundlers. */
const inlineFiles: Plugin = {
  name: 'inline-files',
  setup(bundler) {
    bundler.onResolve({ filter: /\?(raw|url&inline)$/ }, ({ path, importer }) => {
      const [specifier, query] = path.split('?');
      const file = relative(ROOT, createRequire(importer).resolve(specifier));
      return { path: file, namespace: 'inline', pluginData: query };
    });
    bundler.onLoad({ filter: /./, namespace: 'inline' }, ({ path, pluginData }) => {
      const bytes = readFileSync(join(ROOT, path));
      const dataUrl = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
      return { contents: pluginData === 'raw' ? bytes : dataUrl, loader: 'text' };
    });
  },
};

/** Copies a package as `dependent` finds it, and all that it depends on. sharp's native builds are optional, so stay out. */
function copyPackage(name: string, dependent: string, folder: string): void {
  const searched = createRequire(join(dependent, 'package.json')).resolve.paths(name) ?? [];
  const source = searched.map((modules) => join(modules, name)).find((path) => existsSync(path));
  if (!source) throw new Error(`${name} is not installed. Run "npm install".`);
  cpSync(source, join(folder, relative(ROOT, source)), {
    recursive: true,
    dereference: true,
    filter: (path) => basename(path) !== 'node_modules' && (!UNUSED_IN_PACKAGES.test(path) || /licen[cs]e/i.test(path)),
  });
  const { dependencies = {} } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')) as {
    dependencies?: Record<string, string>;
  };
  for (const dependency of Object.keys(dependencies)) copyPackage(dependency, source, folder);
}

async function fill(folder: string): Promise<void> {
  await build({
    absWorkingDir: ROOT,
    entryPoints: { tessera: 'app/cli/main.ts', 'import-worker': 'app/import/workers/worker.ts' },
    outdir: folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    banner: { js: BANNER },
    plugins: [inlineFiles],
  });
  for (const name of DECODER_PACKAGES) copyPackage(name, ROOT, folder);
  const files = [
    'assets/studio.hdr',
    'assets/showcase.glb',
    'assets/hdri',
    ...NATIVE_FILES.filter((file) => existsSync(join(ROOT, file))),
  ];
  for (const file of files) cpSync(join(ROOT, file), join(folder, basename(file)), { recursive: true });
}

// The folder is swapped in whole, so a render that is running keeps its files and a failed build leaves the last one.
mkdirSync(dirname(OUTPUT), { recursive: true });
const scratch = mkdtempSync(`${OUTPUT}-`);
try {
  await fill(join(scratch, 'new'));
  if (existsSync(OUTPUT)) renameSync(OUTPUT, join(scratch, 'old'));
  renameSync(join(scratch, 'new'), OUTPUT);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
