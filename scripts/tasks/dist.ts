// npm run dist [-- quick|release]: makes the packages. `quick` does not compress them, and `release` insists on the
// official Electron.
import { delimiter } from 'node:path';
import { CONFIG, DEB, PORTABLE } from '../package/config';
import { makeDeb } from '../package/deb';
import { makePortable } from '../package/portable';
import { requirePortableNode, stage } from '../package/stage';
import { buildApp, buildCli, buildNative } from '../setup/builds';
import { announce, isOnPath, isWindows, run, SetupError } from '../setup/commands';
import { provideNvcc } from '../setup/cuda';
import { describeElectron, OFFICIAL_FOLDER, provideElectron } from '../setup/electron';
import { SUBSTITUTE_PACKAGES } from '../setup/electron-substitute';

/** A package lacks nothing, whatever this machine has or a developer has turned off. */
function buildAll(): void {
  process.env.TESSERA_CUDA = 'ON';
  if (!isWindows) {
    process.env.TESSERA_DENOISER = 'ON';
    if (!isOnPath('nvcc')) process.env.PATH += delimiter + provideNvcc();
  }
  buildNative();
  buildCli();
  buildApp();
}

export default function dist([kind, ...rest]: string[]): void {
  if ((kind && kind !== 'quick' && kind !== 'release') || rest.length > 0) {
    throw new SetupError('Usage: npm run dist [-- quick|release]');
  }
  requirePortableNode();
  const electronFolder = provideElectron({ retryDownload: kind !== 'quick' });
  const electron = describeElectron(electronFolder);
  const isOfficial = electronFolder === OFFICIAL_FOLDER;
  if (kind === 'release' && !isOfficial) {
    throw new SetupError(`A release needs Electron's own download, and this is ${electron}.`);
  }
  buildAll();

  announce('Packaging');
  stage(electronFolder);
  run('electron-builder', [isWindows ? '--win' : '--linux', `--config.electronDist=${electronFolder}`]);
  if (!isWindows) {
    const isQuick = kind === 'quick';
    makeDeb({ isQuick, electronFolder, moreLibraries: isOfficial ? [] : SUBSTITUTE_PACKAGES });
    makePortable({ isQuick });
  }
  console.log(
    isWindows ? `The installer is in ${CONFIG.directories.output}` : `The packages are ${DEB} and ${PORTABLE}`,
  );
  console.log(`Their Electron is ${electron}.`);
}
