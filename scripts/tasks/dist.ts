// npm run dist [-- quick]: makes the portable build, and checks that it opens. `quick` compresses it less.
import { writeFileSync } from 'node:fs';
import manifest from '../../package.json';
import { thirdPartyNotices } from '../portable/notices';
import { buildApp, buildNative } from '../setup/builds';
import { announce, run, SetupError } from '../setup/commands';
import { runOnVirtualDisplay } from '../setup/display';
import { provideElectron } from '../setup/electron';
import { SUBSTITUTE_FOLDER } from '../setup/electron-substitute';

const UNPACKED = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
const NAME = `tessera-${manifest.version}-linux-${process.arch}`;
const ARCHIVE = `dist/${NAME}.tar.gz`;

export default function dist([speed]: string[]): void {
  if (speed && speed !== 'quick') throw new SetupError('Usage: npm run dist [-- quick]');
  buildNative();
  buildApp();
  const electronFolder = provideElectron({ retryDownload: true });

  announce('Packaging');
  writeFileSync('build/THIRD-PARTY-NOTICES.txt', thirdPartyNotices());
  run('electron-builder', ['--linux', `--config.electronDist=${electronFolder}`]);
  // electron-builder's own archives need a tool that it downloads.
  run('tar', [
    `--use-compress-program=gzip -${speed ? 1 : 6}`,
    '-cf',
    ARCHIVE,
    '-C',
    'dist',
    '--owner=0',
    '--group=0',
    `--transform=s/^${UNPACKED}/${NAME}/`,
    UNPACKED,
  ]);

  announce('Checking that the portable build opens');
  runOnVirtualDisplay('tsx', ['scripts/portable/smoke-check.ts', ARCHIVE, 'dist/smoke-check.png']);
  console.log(`The portable build is ${ARCHIVE}`);
  if (electronFolder === SUBSTITUTE_FOLDER) console.log('It holds the substitute Electron: use it for testing only.');
}
