// Installs NVRTC from conda-forge, once, and prints the folder to set TESSERA_NVRTC to.
import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TOOL_CACHE } from '../setup/cache';
import { announce } from '../setup/commands';
import { CONDA_FORGE, CUDA_VERSION, micromamba, requireMicromamba } from '../setup/conda';
import { runIfStale } from '../setup/stamps';

const SPEC = `cuda-nvrtc=${CUDA_VERSION}`;
const LIBRARIES = [`libnvrtc.so.${parseInt(CUDA_VERSION)}`, `libnvrtc-builtins.so.${CUDA_VERSION}`];

export default function nvrtc(): void {
  const root = join(TOOL_CACHE, SPEC.replace('=', '-'));
  const [scratch, folder] = [join(root, 'conda'), join(root, 'lib')];
  runIfStale({ stamp: join(root, 'installed'), inputs: [], outputs: [folder] }, () => {
    requireMicromamba('get NVRTC from conda-forge');
    announce(`Getting ${SPEC} from conda-forge`);
    rmSync(root, { recursive: true, force: true });
    const prefix = join(scratch, 'library');
    micromamba(scratch, ['create', '--yes', '--quiet', '--prefix', prefix, ...CONDA_FORGE, SPEC]);
    mkdirSync(folder);
    for (const name of LIBRARIES) copyFileSync(join(prefix, 'lib', name), join(folder, name));
    rmSync(scratch, { recursive: true });
  });
  console.log(folder);
}
