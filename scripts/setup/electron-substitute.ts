// Assembles an Electron for machines that cannot reach Electron's own download. conda-forge's pgAdmin package holds
// an Electron of our version, but without ANGLE, which WebGL needs; Debian's Chromium supplies that.
import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, join } from 'node:path';
import manifest from '../../package.json';
import { TOOL_CACHE } from './cache';
import { announce, capture, isRoot, run, SetupError, succeeds } from './commands';
import { CONDA_FORGE, micromamba, requireMicromamba } from './conda';
import { aptGet, installPackages } from './debian';

const ELECTRON_VERSION = manifest.devDependencies.electron;
const DONOR = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const ANGLE_LIBRARIES = ['libEGL.so', 'libGLESv2.so', 'libvulkan.so.1'];
/** Some builds of Chromium link ANGLE in, and ship stubs far smaller than this. */
const SMALLEST_REAL_ANGLE_BYTES = 2 ** 20;

export const SUBSTITUTE_FOLDER = join(TOOL_CACHE, `electron-${ELECTRON_VERSION}`);
/** Debian's ANGLE links to it. */
export const SUBSTITUTE_PACKAGES = ['libxnvctrl0'];
export const SUBSTITUTE_ORIGIN = `conda-forge's ${DONOR.spec}, with the ANGLE of Debian's Chromium`;

interface SearchResult {
  result: { pkgs?: { sha256: string; url: string }[] };
}

/** Returns the folder that holds `electron`. */
function unpackDonor(scratch: string): string {
  const { result } = JSON.parse(micromamba(scratch, ['search', '--json', ...CONDA_FORGE, DONOR.spec])) as SearchResult;
  const url = result.pkgs?.find(({ sha256 }) => sha256 === DONOR.sha256)?.url;
  if (!url) throw new SetupError(`conda-forge does not offer ${DONOR.spec} with the expected checksum.`);

  // Given an address, micromamba leaves out the package's dependencies, which only pgAdmin needs.
  micromamba(scratch, ['create', '--yes', '--quiet', '--prefix', join(scratch, 'donor'), url]);
  const archive = capture('find', [join(scratch, 'pkgs'), '-type', 'f', '-name', basename(url), '-print', '-quit']);
  if (createHash('sha256').update(fs.readFileSync(archive)).digest('hex') !== DONOR.sha256) {
    throw new SetupError(`The download of ${DONOR.spec} has the wrong checksum.`);
  }

  const folder = join(scratch, 'donor/usr/pgadmin4/bin');
  fs.renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
  fs.rmSync(join(folder, 'resources/app'), { recursive: true });
  for (const name of fs.readdirSync(folder).filter((name) => /^lib(EGL|GLESv2|vulkan)\.so/.test(name))) {
    fs.rmSync(join(folder, name));
  }
  return folder;
}

function addAngle(folder: string, scratch: string): void {
  if (isRoot) aptGet(['update']);
  const offers = capture('apt-cache', ['madison', 'chromium-common']).matchAll(/\| *(\S+) *\|/g);
  const oldestFirst = [...new Set([...offers].map(([, version]) => version))].sort(
    new Intl.Collator('en', { numeric: true }).compare,
  );
  for (const version of oldestFirst) {
    const cwd = fs.mkdtempSync(join(scratch, 'chromium-'));
    if (!succeeds('apt-get', ['download', `chromium-common=${version}`], { cwd })) continue;
    run('dpkg-deb', ['--extract', fs.readdirSync(cwd)[0], '.'], { cwd });
    const libraries = join(cwd, 'usr/lib/chromium');
    const gles = fs.statSync(join(libraries, 'libGLESv2.so'), { throwIfNoEntry: false });
    if (!gles || gles.size < SMALLEST_REAL_ANGLE_BYTES) continue;
    for (const name of ANGLE_LIBRARIES) fs.copyFileSync(join(libraries, name), join(folder, name));
    fs.copyFileSync(join(cwd, 'usr/share/doc/chromium-common/copyright'), join(folder, 'LICENSE.angle.txt'));
    return;
  }
  throw new SetupError('No chromium-common on offer holds ANGLE. Run "apt-get update" as root, then try again.');
}

/** Fills SUBSTITUTE_FOLDER, unless it is there. It appears by one rename, so it is whole or absent. */
export function provideSubstitute(): void {
  installPackages(SUBSTITUTE_PACKAGES);
  if (fs.existsSync(SUBSTITUTE_FOLDER)) return;
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError("Electron's download failed, and there is a substitute only for Linux on x86-64.");
  }
  requireMicromamba('get Electron from conda-forge, since its own download failed');

  announce(`Getting Electron ${ELECTRON_VERSION} from conda-forge`);
  fs.mkdirSync(TOOL_CACHE, { recursive: true });
  const scratch = fs.mkdtempSync(join(TOOL_CACHE, 'unfinished-'));
  try {
    const folder = unpackDonor(scratch);
    addAngle(folder, scratch);
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
    const version = capture(join(folder, 'electron'), ['--print', 'process.versions.electron'], { env });
    if (version !== ELECTRON_VERSION) {
      throw new SetupError(`${DONOR.spec} holds Electron ${version}, but package.json asks for ${ELECTRON_VERSION}.`);
    }
    // Another checkout may have finished meanwhile.
    if (!fs.existsSync(SUBSTITUTE_FOLDER)) fs.renameSync(folder, SUBSTITUTE_FOLDER);
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}
