import type { Command } from 'commander';
import type { KernelBuild } from '../document/stats';
import { loadAddon } from '../engine/load-addon';
import { INSTALL_DIRECTORY } from './install-directory';
import { printJson, printNote, printTable } from './output';

const COLUMNS: [keyof KernelBuild, string][] = [
  ['name', 'Kernel'],
  ['role', 'Role'],
  ['arch', 'Architecture'],
  ['registers', 'Registers'],
  ['stackBytes', 'Stack bytes'],
  ['spillBytes', 'Spill bytes'],
  ['sharedBytes', 'Shared bytes'],
];

export function addKernelsCommand(program: Command): void {
  program
    .command('kernels')
    .description("list each CUDA kernel's registers and memory, as compiled; needs no GPU")
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) => {
      const kernels = loadAddon(INSTALL_DIRECTORY).kernelBuilds();
      if (kernels.length === 0) printNote('This build has no CUDA kernels: it was made without nvcc.');
      if (json) printJson(kernels);
      else if (kernels.length > 0) {
        printTable([
          COLUMNS.map(([, title]) => title),
          ...kernels.map((kernel) => COLUMNS.map(([key]) => kernel[key])),
        ]);
      }
    });
}
