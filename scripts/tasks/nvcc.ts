// Installs the CUDA compiler from conda-forge, once, and prints the folder to add to PATH.
import { join } from 'node:path';
import { TOOL_CACHE } from '../setup/cache';
import { announce } from '../setup/commands';
import { CONDA_FORGE, CUDA_VERSION, micromamba, requireMicromamba } from '../setup/conda';
import { runIfStale } from '../setup/stamps';

const SPEC = `cuda-nvcc=${CUDA_VERSION}`;

export default function nvcc(): void {
  const root = join(TOOL_CACHE, SPEC.replace('=', '-'));
  const prefix = join(root, 'toolkit');
  runIfStale({ stamp: join(root, 'installed'), inputs: [], outputs: [prefix] }, () => {
    requireMicromamba('get the CUDA compiler from conda-forge');
    announce(`Getting ${SPEC} from conda-forge`);
    micromamba(root, ['create', '--yes', '--quiet', '--prefix', prefix, ...CONDA_FORGE, SPEC]);
  });
  console.log(join(prefix, 'bin'));
}
