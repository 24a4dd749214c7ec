import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface CommandLine {
  argv: string[];
  /** The working directory of the process that was given it. */
  cwd: string;
  /** Electron was given the app's folder as its first operand, as in a checkout. */
  defaultApp?: boolean;
}

/** A URI that names no local file stays as it is, so that the refusal to open it names it. */
function pathOf(operand: string, cwd: string): string {
  if (!/^(file:\/|[a-z][a-z\d+.-]+:\/\/)/i.test(operand)) return resolve(cwd, operand);
  try {
    return fileURLToPath(operand);
  } catch {
    return operand;
  }
}

/** The files on a command line, given as paths or as a file manager's URIs. Flags, up to a `--`, are Chromium's. */
export function filesInArguments({ argv, cwd, defaultApp }: CommandLine): string[] {
  const flagsEnd = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const operands = argv.filter((text, at) => at > 0 && text !== '' && (at > flagsEnd || !text.startsWith('-')));
  return operands.slice(defaultApp ? 1 : 0).map((operand) => pathOf(operand, cwd));
}
