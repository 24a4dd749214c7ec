import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeExr } from '../../../import/environment/decode-exr';
import { messageOf } from '../../../protocol/rpc';
import { measureProcess } from '../measure-process';
import type { Bench, Render } from '../timed-film';

export interface CyclesJob {
  /**
   * For Blender's Python. It takes `CASES NAME OUT.exr --samples N --seed N --threads N`, renders that case with no
   * bias and no denoiser, and prints `render seconds: S`.
   */
  script: string;
  casesFile: string;
  name: string;
  threads: number;
}

/** The seconds include Cycles' own set-up, but not Blender's start or its import. */
export async function runCycles(bench: Bench, job: CyclesJob, samples: number, seed: number): Promise<Render> {
  const { script, casesFile, name, threads } = job;
  const image = join(bench.folder, `${name.replace(/\W/g, '_')}-${seed}.exr`);
  const blender = ['--background', '--factory-startup', '--python-exit-code', '1', '--python', script];
  const settings = Object.entries({ samples, seed, threads }).flatMap(([flag, value]) => [`--${flag}`, `${value}`]);
  try {
    const args = [...blender, '--', casesFile, name, image, ...settings];
    const { output } = await measureProcess('blender', args, { signal: bench.signal });
    const seconds = Number(/^render seconds: ([\d.]+)/m.exec(output)?.[1]);
    if (Number.isNaN(seconds)) throw new Error(`${script} printed no time`);
    return { film: decodeExr(await readFile(image)).texels, samples, seconds };
  } catch (cause) {
    throw new Error(`Cycles cannot render ${name}: ${messageOf(cause)}`, { cause });
  }
}
