// Gets the CUDA compilers from conda-forge, once.
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_CACHE } from './cache';
import { announce, SetupError } from './commands';
import { CONDA_FORGE, micromamba, requireMicromamba } from './conda';
import { runIfStale } from './stamps';

/** Of nvcc and of NVRTC, which must agree. */
export const CUDA_VERSION = '13.0';
const NVRTC_LIBRARIES = [`libnvrtc.so.${parseInt(CUDA_VERSION)}`, `libnvrtc-builtins.so.${CUDA_VERSION}`];

const cacheOf = (name: string): string => join(TOOL_CACHE, `${name}-${CUDA_VERSION}`);

function install(name: string, root: string, prefix: string): void {
  const spec = `${name}=${CUDA_VERSION}`;
  requireMicromamba(`get ${name} from conda-forge`);
  announce(`Getting ${spec} from conda-forge`);
  micromamba(root, ['create', '--yes', '--quiet', '--prefix', prefix, ...CONDA_FORGE, spec]);
}

/** Returns the folder to add to PATH. */
export function provideNvcc(): string {
  const root = cacheOf('cuda-nvcc');
  const prefix = join(root, 'toolkit');
  runIfStale({ stamp: join(root, 'installed'), inputs: [], outputs: [prefix] }, () =>
    install('cuda-nvcc', root, prefix),
  );
  return join(prefix, 'bin');
}

/** conda keeps a package's licence among its downloads, and does not install it. */
function nvrtcLicenceIn(scratch: string): string {
  const paths = readdirSync(join(scratch, 'pkgs'), { recursive: true, encoding: 'utf8' });
  const licence = paths.find((path) => /cuda-nvrtc-[^/]*\/info\/licenses\/LICENSE$/.test(path));
  if (!licence) throw new SetupError("conda-forge's NVRTC came without its licence.");
  return join(scratch, 'pkgs', licence);
}

/** Returns the folder that holds NVRTC's libraries and its licence. */
export function provideNvrtc(): string {
  const root = cacheOf('cuda-nvrtc');
  const [scratch, folder] = [join(root, 'conda'), join(root, 'lib')];
  const notices = join(folder, 'NOTICES.txt');
  runIfStale({ stamp: join(root, 'installed'), inputs: [], outputs: [notices] }, () => {
    const prefix = join(scratch, 'library');
    rmSync(scratch, { recursive: true, force: true });
    install('cuda-nvrtc', scratch, prefix);
    mkdirSync(folder, { recursive: true });
    for (const name of NVRTC_LIBRARIES) copyFileSync(join(prefix, 'lib', name), join(folder, name));
    copyFileSync(nvrtcLicenceIn(scratch), notices);
    rmSync(scratch, { recursive: true });
  });
  return folder;
}
