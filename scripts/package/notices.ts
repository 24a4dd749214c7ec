// Gathers the licences of the third-party code in a build. Bundling drops them, so they ship in one file.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import manifest from '../../package.json';
import { capture } from '../setup/commands';
import { HDRI_PACKAGE } from '../setup/hdris';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

const PREFACE = `Tessera includes the third-party software below, or parts of it.

In the desktop app, Electron's and Chromium's licences are in the files beside this one whose names start with LICENSE,
and the folders named here are in resources/native.
The folders denoise (Open Image Denoise), volume (OpenVDB and NanoVDB), nvrtc (NVIDIA's run-time compiler) and node
(Node.js) each hold their own licences, as NOTICES.txt.
A build with CUDA includes NVIDIA's CUDA runtime, under the NVIDIA CUDA Toolkit's licence agreement.
The Draco decoder (Google), the Basis Universal transcoder (Binomial LLC) and laz-perf (Hobu, Inc.) are under the
Apache License 2.0, whose text is given below for sharp.`;

/** Compiled into the addon, so no script imports them. */
const NATIVE_PACKAGES = ['node-addon-api', 'node-api-headers'];

const TEST_CODE = /\.test\.|(^|\/)testing\//;

interface InstalledPackage {
  name: string;
  version: string;
  license?: string;
  path: string;
}

function packagesImportedUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.(tsx?|css)$/.test(path) && !TEST_CODE.test(path))
    .flatMap((path) => ts.preProcessFile(readFileSync(join(folder, path), 'utf8')).importedFiles)
    .filter(({ fileName }) => !fileName.startsWith('.') && !isBuiltin(fileName) && fileName !== 'electron')
    .map(({ fileName }) => fileName.split('/', fileName.startsWith('@') ? 2 : 1).join('/'));
}

function notice({ name, version, license, path }: InstalledPackage): string {
  const texts = readdirSync(path)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(path, file), 'utf8'));
  // sharp's builds list the libraries that they link in this section.
  const readme = join(path, 'README.md');
  if (existsSync(readme)) texts.push(...(readFileSync(readme, 'utf8').match(/^## Licensing$[^]*/m) ?? []));
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts.map((text) => text.trim())].join('\n\n');
}

/** Covers every package that the app imports or ships, and all that those depend on. */
export function thirdPartyNotices(): string {
  const imported = ['app', 'renderer'].flatMap(packagesImportedUnder);
  const roots = new Set([...imported, ...Object.keys(manifest.dependencies), ...NATIVE_PACKAGES, HDRI_PACKAGE]);
  const selector = [...roots].map((name) => `:root > [name="${name}"], :root > [name="${name}"] *`).join(', ');
  const packages = JSON.parse(capture('npm', ['query', '--no-global', selector])) as InstalledPackage[];
  packages.sort((a, b) => a.name.localeCompare(b.name));
  return [PREFACE, ...packages.map(notice)].join(`\n\n${'='.repeat(100)}\n`) + '\n';
}
