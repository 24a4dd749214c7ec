// Talks to native/compile/main.cpp.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { programPath } from '../program-path';
import type { VariantSources } from './kernel-controls';

export interface VariantRequest {
  type: string;
  isFused: boolean;
  features: number;
  /** Such as sm_90. */
  arch: string;
  mostRegisters: number;
}

export interface CompiledVariant {
  registers: number;
  stackBytes: number;
  image: Buffer;
}

export type Compile = (request: VariantRequest, signal: AbortSignal) => Promise<CompiledVariant>;

const NO_COMPILER_EXIT = 3;
/** The largest kernel takes some seconds, and a busy machine gives it little time. */
const LONGEST_COMPILE_MS = 600_000;

/** The arithmetic must be that of native/cmake/cuda.cmake, or the bits would differ. */
function optionsOf({ type, isFused, features, arch, mostRegisters }: VariantRequest): string[] {
  return [
    ...['-std=c++20', '-default-device', `-arch=${arch}`, '--use_fast_math', `--fmad=${isFused}`, '--ptxas-options=-v'],
    // Beside a driver NVRTC would keep a cache of its own, from which it gives no report.
    '--no-cache',
    ...[`-DTESSERA_TYPE=${type}`, `-DTESSERA_FEATURES=${features}U`, `-DTESSERA_REGISTERS=${mostRegisters}`],
    ...(type.includes('Effect') ? ['-DTESSERA_FOR_EFFECTS'] : []),
    ...(type.startsWith('SearchKernel') ? ['-DTESSERA_FOR_SEARCH'] : []),
  ];
}

function failureOf(log: string, exitCode: number | null, signalCode: string | null): Error {
  if (exitCode === NO_COMPILER_EXIT) return new Error(log.trim());
  const cause = /^.*error.*$/m.exec(log)?.[0] ?? `it ended with ${signalCode ?? `exit code ${exitCode}`}`;
  return new Error(`The compiler failed: ${cause}`);
}

/** A package brings its own NVRTC, which the user may still overrule. */
function environmentIn(folder: string): NodeJS.ProcessEnv {
  const bundled = join(folder, 'nvrtc');
  return existsSync(bundled) ? { TESSERA_NVRTC: bundled, ...process.env } : process.env;
}

/** `folder` is where the addon lies. Each call rejects with a message that is fit to show. */
export function compilerIn(folder: string, { version, files }: VariantSources): Compile {
  return async (request, signal) => {
    const child = spawn(programPath(folder, 'tessera-compile'), [version, ...optionsOf(request)], {
      env: environmentIn(folder),
      windowsHide: true,
      signal,
      killSignal: 'SIGKILL',
    });
    const timer = setTimeout(() => child.kill('SIGKILL'), LONGEST_COMPILE_MS).unref();
    // With no compiler it ends before it has read, and its exit code says so.
    child.stdin.on('error', () => undefined).end(files);
    const ended = Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
    const [image, log] = await ended.finally(() => clearTimeout(timer));
    const report = /(\d+) bytes stack frame[^]*Used (\d+) registers/.exec(log);
    if (child.exitCode !== 0 || !report) throw failureOf(log, child.exitCode, child.signalCode);
    return { registers: Number(report[2]), stackBytes: Number(report[1]), image };
  };
}
