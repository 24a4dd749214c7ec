// Talks to native/volume/main.cpp.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Affine, Bounds } from '../../document/vector';
import type { FileRange } from '../files/file-range';
import { ImporterFault, reasonOf } from '../import-error';

export interface GridInfo {
  name: string;
  type: string;
  /** The program that wrote it, or nothing. */
  creator: string;
  /** Only these can be read. */
  isScalar: boolean;
  isLevelSet: boolean;
  /** The file says that it has no active voxels. */
  isEmpty: boolean;
}

export interface GridRoles {
  density?: GridInfo;
  heat?: GridInfo;
}

/** What reading a grid found. A role with no grid has zeros. */
export interface GridFindings {
  greatest: number;
  /** Null if it is not a number. */
  background: number | null;
  negatives: number;
  notNumbers: number;
  isResampled: boolean;
}

export interface WrittenVolume extends Record<keyof GridRoles, GridFindings> {
  cells: number;
  bricks: number;
  /** From the volume's space to the file's coordinates. */
  transform: Affine;
  /** In the volume's space, around all that is not zero. */
  bounds: Bounds;
}

export interface Conversion {
  choose: (grids: GridInfo[]) => GridRoles;
  /** Gets the volume file piece by piece, all but its header. */
  take: (bytes: Buffer) => void;
  onProgress: (fraction: number) => void;
}

type Message = { grids: GridInfo[] } | { progress: number } | { written: WrittenVolume } | { refusal: string };

/** The program lies beside the addon: with the command line, in the installed app, or in a checkout. */
function findProgram(): string {
  const { resourcesPath } = process as { resourcesPath?: string };
  const here = import.meta.dirname;
  const folders = [
    here,
    ...(resourcesPath ? [join(resourcesPath, 'native')] : []),
    join(here, '../../../build/native'),
  ];
  const name = process.platform === 'win32' ? 'tessera-volume.exe' : 'tessera-volume';
  const program = folders.map((folder) => join(folder, 'volume', name)).find(existsSync);
  if (program) return program;
  throw new ImporterFault('this build reads no volumes: OpenVDB and NanoVDB were not installed when it was made');
}

function causeOfEnd(signal: NodeJS.Signals | null, complaint: string): Error {
  if (signal === 'SIGKILL') return new Error('its reader was killed, most likely for want of memory');
  if (signal) return new Error(`it is damaged: reading it crashed the library (${signal})`);
  return new ImporterFault(`Tessera's volume reader does not run (${complaint.trim().split('\n')[0]})`);
}

/** The program ends with this process, so killing an import cancels it too. */
export async function convertVolume(range: FileRange, conversion: Conversion): Promise<WrittenVolume> {
  const words = [range.file, String(range.start), String(range.size)];
  const child = spawn(findProgram(), words, { stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
  // If it has died, its end tells why.
  child.stdin.on('error', () => {});

  async function converse(): Promise<WrittenVolume | undefined> {
    for await (const line of createInterface({ input: child.stdio[3] as Readable })) {
      const message = JSON.parse(line) as Message;
      if ('refusal' in message) throw new Error(message.refusal);
      if ('written' in message) return message.written;
      if ('progress' in message) conversion.onProgress(message.progress);
      else {
        const { density, heat } = conversion.choose(message.grids);
        child.stdin.end([density, heat].map((grid) => message.grids.findIndex((other) => other === grid)).join(' '));
      }
    }
    return undefined;
  }

  async function drain(): Promise<void> {
    for await (const bytes of child.stdout) conversion.take(bytes as Buffer);
  }

  const ended = once(child, 'exit').catch((cause: unknown) => {
    throw causeOfEnd(null, reasonOf(cause));
  });
  try {
    const [written, complaint] = await Promise.all([converse(), text(child.stderr), drain(), ended]);
    if (written) return written;
    throw causeOfEnd(child.signalCode, complaint);
  } finally {
    child.kill('SIGKILL');
  }
}
