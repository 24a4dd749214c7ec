// Provides Electron's binary.
import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { announce, isRoot, SetupError, succeeds } from './commands';
import { installPackages, WINDOW_PACKAGES } from './debian';
import { provideSubstitute, SUBSTITUTE_FOLDER, SUBSTITUTE_ORIGIN } from './electron-substitute';

const PACKAGE = resolve('node_modules/electron');
/** Electron's installer checks its download against the checksums in its npm package. */
export const OFFICIAL_FOLDER = join(PACKAGE, 'dist');
const DOWNLOAD_TIMEOUT_MS = 300_000;
const SETUID_BIT = 0o4000;

/** Electron's installer writes path.txt last. */
const isDownloaded = () => existsSync(join(PACKAGE, 'path.txt'));

function findElectron(retryDownload: boolean): string {
  if (!isDownloaded() && (retryDownload || !existsSync(SUBSTITUTE_FOLDER))) {
    announce('Downloading Electron');
    if (!succeeds(process.execPath, [join(PACKAGE, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS })) {
      announce("Electron's own download failed");
    }
  }
  if (isDownloaded()) return OFFICIAL_FOLDER;
  provideSubstitute();
  return SUBSTITUTE_FOLDER;
}

/**
 * Returns the folder that holds `electron`, and exports it to child processes as ELECTRON_OVERRIDE_DIST_PATH.
 * Once there is a substitute, Electron's own download is tried again only with `retryDownload`.
 */
export function provideElectron({ retryDownload = false } = {}): string {
  installPackages(WINDOW_PACKAGES);
  return (process.env.ELECTRON_OVERRIDE_DIST_PATH ||= findElectron(retryDownload));
}

export function describeElectron(folder: string): string {
  if (folder === OFFICIAL_FOLDER) return 'the official build';
  const origin = folder === SUBSTITUTE_FOLDER ? SUBSTITUTE_ORIGIN : 'the folder ELECTRON_OVERRIDE_DIST_PATH named';
  return `a substitute for testing only, from ${origin}`;
}

/**
 * Chromium's sandbox does not run as root. For other users it needs user namespaces, which Debian allows, or else
 * a setuid helper. With neither, this throws rather than turn the sandbox off.
 */
export function sandboxFlags(electronFolder: string): string[] {
  if (isRoot) return ['--no-sandbox'];
  const helper = join(electronFolder, 'chrome-sandbox');
  const file = statSync(helper, { throwIfNoEntry: false });
  const isSetuidRoot = file?.uid === 0 && (file.mode & SETUID_BIT) !== 0;
  if (isSetuidRoot || succeeds('unshare', ['--map-root-user', 'true'])) return [];
  throw new SetupError(
    "This system forbids user namespaces, so Chromium's sandbox needs its helper. Run this as root, then try again:\n" +
      `  chown root '${helper}' && chmod 4755 '${helper}'`,
  );
}
