// Gathers in build/package what a package holds beside the builds: Node, NVRTC, the notices and its own origin.
import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { programPath } from '../../app/engine/program-path';
import manifest from '../../package.json';
import { isWindows, SetupError } from '../setup/commands';
import { CUDA_VERSION, provideNvrtc } from '../setup/cuda';
import { describeElectron } from '../setup/electron';
import { NOTICES_FILE, thirdPartyNotices } from './notices';

const STAGE = 'build/package';
/** From the folder of Node's program: in its archives for Linux and Windows, and in NodeSource's packages. */
const NODE_LICENCES = ['../LICENSE', 'LICENSE', '../share/doc/nodejs/LICENSE'];

/** The packages hold the Node that builds them, so it must be one file. Returns its licence, or throws. */
export function requirePortableNode(): string {
  const isShared = Object.entries(process.config.variables).some(([name, is]) => name.startsWith('node_shared') && is);
  const licence = NODE_LICENCES.map((path) => join(dirname(process.execPath), path)).find(existsSync);
  if (licence && !isShared) return licence;
  throw new SetupError(
    `The packages hold the Node that builds them, and ${process.execPath} cannot be moved to another machine ` +
      'with its licence. Use a build from nodejs.org.',
  );
}

/** On Windows, NVRTC comes from the toolkit that built the kernels. */
function stageNvrtc(folder: string): void {
  if (!isWindows) return cpSync(provideNvrtc(), folder, { recursive: true });
  const toolkit = process.env.CUDA_PATH ?? '';
  cpSync(join(toolkit, 'bin/x64'), folder, { recursive: true, filter: (path) => /(x64|nvrtc[^\\]*)$/.test(path) });
  copyFileSync(join(toolkit, 'EULA.txt'), join(folder, 'NOTICES.txt'));
}

/** Says which Electron a package was made from. */
export const electronLine = (folder: string): string =>
  `Electron ${manifest.devDependencies.electron}: ${describeElectron(folder)}`;

function origin(electronFolder: string): string {
  const binary = readFileSync(programPath(electronFolder, 'electron'));
  return `Tessera ${manifest.version}
${electronLine(electronFolder)}
SHA-256 of that program, before its fuses were set: ${createHash('sha256').update(binary).digest('hex')}
Node ${process.versions.node}, for the command line
CUDA ${CUDA_VERSION}
`;
}

export function stage(electronFolder: string): void {
  rmSync(STAGE, { recursive: true, force: true });
  const [node, texts] = [join(STAGE, 'native/node'), join(STAGE, 'texts')];
  for (const folder of [node, texts]) mkdirSync(folder, { recursive: true });
  copyFileSync(process.execPath, programPath(node, 'node'));
  copyFileSync(requirePortableNode(), join(node, 'NOTICES.txt'));
  stageNvrtc(join(STAGE, 'native/nvrtc'));
  writeFileSync(join(texts, NOTICES_FILE), thirdPartyNotices());
  writeFileSync(join(texts, 'BUILD.txt'), origin(electronFolder));
}
