// Makes a video with the user's own ffmpeg.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fillAtomically } from '../../disk/atomic-file';
import { plainText } from '../../document/plain-text';

export const hasFfmpeg = (): Promise<boolean> =>
  new Promise((answer) => execFile('ffmpeg', ['-version'], { windowsHide: true }, (error) => answer(!error)));

/** Without -xerror, ffmpeg 5 exits with 0 though the disk filled up before the video's end. */
const GENERAL = ['-loglevel', 'error', '-xerror', '-y'];

/** Players want even sides and 4:2:0, and guess the colours wrongly unless they are told. */
const ENCODING = [
  ...['-vf', 'pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709', '-pix_fmt', 'yuv420p'],
  ...['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'iec61966-2-1'],
  ...['-crf', '16', '-movflags', '+faststart', '-f', 'mp4'],
];

async function encode(file: string, frames: AsyncIterable<Uint8Array>, framesPerSecond: number): Promise<void> {
  const input = ['-f', 'image2pipe', '-c:v', 'png', '-framerate', String(framesPerSecond), '-i', 'pipe:0'];
  const ffmpeg = spawn('ffmpeg', [...GENERAL, ...input, ...ENCODING, `file:${file}`], {
    stdio: ['pipe', 'ignore', 'pipe'],
    windowsHide: true,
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
  // If ffmpeg stops reading, its exit says why.
  await pipeline(guarded, ffmpeg.stdin).catch(() => undefined);
  await closed;
  if (failure) throw failure.cause;
  if (ffmpeg.exitCode === 0) return;
  const [error] = (await complaint).trim().replaceAll(`file:${file}`, 'the video').split('\n');
  throw new Error(`ffmpeg failed: ${plainText(error) || (ffmpeg.signalCode ?? `code ${ffmpeg.exitCode}`)}`);
}

/** `frames` are PNGs. The file appears whole or not at all. */
export function writeVideo(path: string, frames: AsyncIterable<Uint8Array>, framesPerSecond: number): Promise<void> {
  return fillAtomically(path, (partial) => encode(partial.path, frames, framesPerSecond));
}
