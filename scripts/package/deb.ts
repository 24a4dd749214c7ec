// Makes the .deb from the unpacked app. Debian's own triggers update the menus, icons and file types, so it has no
// scripts.
import { chmodSync, copyFileSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import manifest from '../../package.json';
import { capture, run } from '../setup/commands';
import { CONFIG, DEB, UNPACKED } from './config';
import { desktopEntry, mimePackage } from './desktop-files';
import { NOTICES_FILE } from './notices';
import { electronLine } from './stage';

const ROOT = 'build/deb';
const HOME = '/opt/tessera';

/** Makes its folder too. */
function inRoot(path: string): string {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  return join(ROOT, path);
}

/** What is compiled here needs C and C++ libraries as new as this machine's. */
function runtimeLibraries(): string[] {
  const versionOf = (name: string): string =>
    capture('dpkg-query', ['-Wf', '${source:Upstream-Version}', `${name}:amd64`]);
  return [`libc6 (>= ${versionOf('libc6')})`, `libstdc++6 (>= ${parseInt(versionOf('libstdc++6'))})`];
}

interface DebOptions {
  isQuick: boolean;
  electronFolder: string;
  /** The Debian packages that this Electron needs beyond the official one's. */
  moreLibraries: string[];
}

function control({ electronFolder, moreLibraries }: DebOptions): string {
  return `Package: ${manifest.name}
Version: ${manifest.version}
Architecture: amd64
Maintainer: ${CONFIG.linux.maintainer}
Installed-Size: ${parseInt(capture('du', ['-sk', '--apparent-size', ROOT]))}
Depends: ${[...runtimeLibraries(), ...CONFIG.deb.depends, ...moreLibraries].join(', ')}
Recommends: ${CONFIG.deb.recommends.join(', ')}
Section: graphics
Priority: optional
Description: ${manifest.description}
 It traces on an NVIDIA GPU if there is a driver, and otherwise on the CPU.
 .
 ${electronLine(electronFolder)}
`;
}

export function makeDeb(options: DebOptions): void {
  rmSync(ROOT, { recursive: true, force: true });
  run('cp', ['--recursive', '--link', UNPACKED, inRoot(HOME)]);
  symlinkSync(`${HOME}/bin/tessera`, inRoot('usr/bin/tessera'));
  symlinkSync(`${HOME}/tessera`, inRoot('usr/bin/tessera-window'));
  symlinkSync(`${HOME}/${NOTICES_FILE}`, inRoot('usr/share/doc/tessera/copyright'));
  writeFileSync(inRoot(`usr/share/applications/${manifest.desktopName}`), desktopEntry(`${HOME}/tessera`));
  writeFileSync(inRoot('usr/share/mime/packages/tessera.xml'), mimePackage());
  copyFileSync(CONFIG.linux.icon, inRoot('usr/share/icons/hicolor/512x512/apps/tessera.png'));
  const text = control(options);
  writeFileSync(inRoot('DEBIAN/control'), text);
  run('chmod', ['--recursive', 'u=rwX,go=rX,a-s', ROOT]);

  // Where user namespaces are forbidden, Chromium's sandbox needs this helper. The copy keeps the bit out of the archive.
  const helper = inRoot(`${HOME}/chrome-sandbox`);
  rmSync(helper);
  copyFileSync(join(UNPACKED, 'chrome-sandbox'), helper);
  chmodSync(helper, 0o4755);

  const compression = options.isQuick ? ['-Znone'] : ['-Zzstd', '-z10'];
  capture('dpkg-deb', ['--root-owner-group', ...compression, '--build', ROOT, DEB]);
  rmSync(ROOT, { recursive: true });
}
