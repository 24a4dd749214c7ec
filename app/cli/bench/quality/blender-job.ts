import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeExr } from '../../../import/environment/decode-exr';
import { messageOf } from '../../../protocol/rpc';
import { measureProcess } from '../import/measure-process';
import type { RenderOrder } from '../speed/speed-score';
import type { Bench, Render } from './timed-film';

/**
 * Runs Python source in Blender. Its last argument is a JSON file of `job` and `renders`, which are the orders, each with
 * the path of an EXR as `image`. For each it must save that image and print `render seconds: S`.
 */
export async function runBlenderJob(
  { folder, signal }: Bench,
  script: string,
  job: object,
  orders: RenderOrder[],
): Promise<Render[]> {
  const renders = orders.map((order, index) => ({ ...order, image: join(folder, `cycles-${index}.exr`) }));
  const jobFile = join(folder, 'cycles.json');
  await writeFile(jobFile, JSON.stringify({ ...job, renders }));
  try {
    const args = ['--background', '--factory-startup', '--python-expr', script, '--', jobFile];
    const { output } = await measureProcess('blender', args, { signal });
    const times = [...output.matchAll(/^render seconds: ([\d.]+)/gm)].map((match) => Number(match[1]));
    if (times.length !== renders.length) throw new Error('it did not finish its renders');
    return await Promise.all(
      renders.map(async ({ image, samples }, index) => ({
        film: decodeExr(await readFile(image)).texels,
        samples,
        seconds: times[index],
      })),
    );
  } catch (cause) {
    throw new Error(`Cycles cannot render the scene: ${messageOf(cause)}`, { cause });
  }
}
