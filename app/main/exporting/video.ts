// Makes a video with the user's own ffmpeg.
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { plainText } from '../../document/plain-text';

export const hasFfmpeg = (): Promise<boolean> =>
  new Promise((answer) => execFile('ffmpeg', ['-version'], (error) => answer(!error)));

/** Players want even sides and 4:2:0, and guess the colours wrongly unless they are told. */
const ENCODING = [
  ...['-vf', 'pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709', '-pix_fmt', 'yuv420p'],
  ...['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'iec61966-2-1'],
  ...['-crf', '16', '-movflags', '+faststart', '-f', 'mp4'],
];

/** `frames` are PNGs. The file appears whole or not at all. */
export async function writeVideo(
  path: string,
  frames: AsyncIterable<Uint8Array>,
  framesPerSecond: number,
): Promise<void> {
  const partial = join(dirname(path), `.${randomUUID()}.partial`);
  const input = ['-f', 'image2pipe', '-c:v', 'png', '-framerate', String(framesPerSecond), '-i', 'pipe:0'];
  const ffmpeg = spawn('ffmpeg', ['-loglevel', 'error', ...input, ...ENCODING, `file:${partial}`], {
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  await once(ffmpeg, 'spawn').catch((cause: unknown) => {
    throw new Error('Video needs ffmpeg, which is not installed. Export frames instead.', { cause });
  });
  const [complaint, closed] = [text(ffmpeg.stderr), once(ffmpeg, 'close')];
  let failure: { cause: unknown } | undefined;
  async function* guarded() {
    try {
      yield* frames;
    } catch (cause) {
      failure = { cause };
      ffmpeg.kill('SIGKILL');
    }
  }
  try {
    // If ffmpeg stops reading, its exit says why.
    await pipeline(guarded, ffmpeg.stdin).catch(() => undefined);
    const [code] = (await closed) as [number | null];
    if (failure) throw failure.cause;
    if (code !== 0)
      throw new Error(`ffmpeg failed: ${plainText((await complaint).trim().split('\n')[0]) || `code ${code}`}`);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
