import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { decodeExr } from '../../import/environment/decode-exr';
import { messageOf } from '../../protocol/rpc';
import SHARED_SCRIPT from './blender-job.py?raw';
import { peerVersion } from './import/peers';
import { measureProcess } from './measure-process';
import type { RenderOrder } from './speed/speed-score';
import type { Bench, Render } from './timed-film';

/** Throws if there is no Blender to compare with. */
export async function blenderVersion({ signal }: Bench): Promise<string> {
  const version = await peerVersion('blender', { signal });
  if (version === null) throw new Error('Cannot compare with Cycles: there is no blender on the PATH');
  return version;
}

/**
 * Runs Python source in Blender, after that of blender-job.py. The job that it is given also has `renders`, which are the
 * orders, each with the path of an EXR as `image`.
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
    const args = ['--background', '--factory-startup', '--python-expr', `${SHARED_SCRIPT}\n${script}`, '--', jobFile];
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
