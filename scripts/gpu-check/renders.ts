// The command line and the scene of the folder that `npm run gpu-check` builds.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TracerStats } from '../../app/document/stats';

/** Returns what it measured, or throws. What it saves goes into `results`. */
export type Check = (results: string) => string | Promise<string>;

export const HERE = import.meta.dirname;
export const SCRATCH = mkdtempSync(join(tmpdir(), 'tessera-check-'));
export const CLI = [process.execPath, join(HERE, 'cli/tessera.mjs')];
const IMAGE = join(SCRATCH, 'image.exr');
const STATS = join(SCRATCH, 'stats.json');

const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8')) as T;
const inputs = readJson<{ scene: string; environment: string }>(join(HERE, 'inputs.json'));
export const SHOT = [
  join(HERE, 'inputs', inputs.scene),
  '--camera',
  '0',
  '--env',
  join(HERE, 'inputs', inputs.environment),
];
export const BUNDLED_SHOT = [join(HERE, 'cli/showcase.glb'), '--camera', '0'];
/** Nested glass, every layer, and lamps. */
const STILL_LIFE = [join(HERE, 'still-life.glb'), '--camera', '0'];
/** With a lens, an area light, a ground, and a noise target that stops some blocks and not others. */
export const STILL_LIFE_SHOT = [
  ...STILL_LIFE,
  ...'--f-stop 8 --file-light-radius 0.02 --light rectangle:at=1,1,0:size=0.4:intensity=5'.split(' '),
  ...'--ground-reflection 0.4 --noise-target 0.05'.split(' '),
];

export function run([command, ...args]: string[]): string {
  return execFileSync(command, args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity, cwd: SCRATCH });
}

export interface RenderOptions {
  shot?: string[];
  out?: string;
  /** A tool and its flags, to run the command line under. */
  under?: string[];
}

export interface Rendered {
  file: Buffer;
  stats: TracerStats & { denoised: boolean };
  output: string;
}

/** At 1920x1080 on the GPU, unless `flags` say otherwise. */
export function renderCommand(flags: string, { shot = SHOT, out = IMAGE, under = [] }: RenderOptions = {}): string[] {
  const usual = ['--device', 'cuda', '--size', '1920x1080', '--out', out, '--stats', STATS];
  return [...under, ...CLI, 'render', ...shot, ...usual, ...flags.split(' ')];
}

export function render(flags: string, options: RenderOptions = {}): Rendered {
  const output = run(renderCommand(flags, options));
  return { file: readFileSync(options.out ?? IMAGE), stats: readJson(STATS), output };
}

/** The still life through the preview filter, as a PNG of some frames of an orbit. Also returns what was printed. */
export function orbit(flags: string, folder: string, under: string[] = []): Omit<Rendered, 'stats'> {
  const part = ['--only', 'orbit', '--frames', folder];
  const output = run([...under, ...CLI, 'bench', 'convergence', ...STILL_LIFE, ...part, ...flags.split(' ')]);
  return { file: readFileSync(join(folder, 'orbit.png')), output };
}
