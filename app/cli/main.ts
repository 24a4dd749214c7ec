import { CommanderError } from 'commander';
import { messageOf } from '../protocol/rpc';
import { printNote } from './output';
import { createProgram } from './program';

const EXIT_REFUSED = 1;
const EXIT_WRONG_FLAG = 2;

// A reader such as `head` may leave before all is printed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : EXIT_REFUSED));

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_WRONG_FLAG;
  } else {
    printNote(`error: ${messageOf(error)}`);
    process.exitCode = EXIT_REFUSED;
  }
}
