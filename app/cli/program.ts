import { Command } from 'commander';
import { version } from '../../package.json';
import { addBenchCommand } from './bench-command';
import { applyCardChoice } from './device-option';
import { addMergeCommand } from './farm/merge-command';
import { addInspectCommand } from './inspect-command';
import { addKernelsCommand } from './kernels-command';
import { addRenderCommand } from './render/command';

/** A wrong flag throws a CommanderError once its message is printed. Any other Error is a refusal, yet to be shown. */
export function createProgram(): Command {
  const program = new Command('tessera')
    .description('Path traces 3D scenes, on a CUDA GPU or on the CPU.')
    .version(version)
    .showHelpAfterError('(add --help to see the options)')
    .hook('preAction', (_, command) => applyCardChoice(command))
    .exitOverride();
  addInspectCommand(program);
  addRenderCommand(program);
  addMergeCommand(program);
  addKernelsCommand(program);
  addBenchCommand(program);
  return program;
}
