// npm run build [-- cli]: builds everything, or only what the command line needs.
import { buildApp, buildCli, buildNative } from '../setup/builds';
import { SetupError } from '../setup/commands';

export default function build([part]: string[]): void {
  if (part && part !== 'cli') throw new SetupError('Usage: npm run build [-- cli]');
  buildNative();
  buildCli();
  if (!part) buildApp();
}
