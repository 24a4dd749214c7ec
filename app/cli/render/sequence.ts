// What `--frames` renders.
import { shutterSecondsOf } from '../../document/motion';
import { frameCountOf, poseAt } from '../../document/sequence';
import { MOST_EXPORTED_FRAMES } from '../../protocol/export-request';
import { framePath } from '../frame-path';
import { loadSources } from '../load-scene';
import { sourcesOf } from '../options/model-options';
import { chooseMotion } from '../options/motion-options';
import { namedRange, type Range } from '../options/range-options';
import { printNote, printWarning } from '../output';
import type { RenderFlags } from './flags';
import type { Frame } from './frame';
import { projectSources } from './project-shot';

/** As in the window's export. */
const USUAL_TURNTABLE_FRAMES = 120;

interface Sequence {
  kind: 'Animation' | 'Turntable';
  count: number;
  /** For one turn. The frames of an animation do not turn. */
  turntable: number;
  frameAt: (number: number) => Frame;
}

function turntableOf(seconds: number, framesPerSecond: number): Sequence {
  const count = Math.max(1, Math.round(seconds * framesPerSecond));
  const frameAt = (number: number): Frame => ({ number, degrees: (360 * (number % count)) / count });
  return { kind: 'Turntable', count, turntable: count / framesPerSecond, frameAt };
}

async function sequenceOf(file: string, flags: RenderFlags): Promise<Sequence> {
  const motion = chooseMotion(flags);
  const { framesPerSecond, turntableSeconds } = motion;
  if (flags.turntable) return turntableOf(flags.turntable, framesPerSecond);
  const models = flags.project ? projectSources(flags.project, flags) : sourcesOf(file, flags);
  const still = await loadSources(models);
  const clips = models.map(({ animation = 0 }, at) => still.models[at].animations.at(animation));
  if (!clips.some(Boolean)) {
    printWarning(`${file} has no animation, so its frames are those of a turntable.`);
    return turntableOf(turntableSeconds || USUAL_TURNTABLE_FRAMES / framesPerSecond, framesPerSecond);
  }
  const posesAt = (number: number) =>
    clips.map((clip) =>
      clip ? poseAt(clip, number / framesPerSecond, shutterSecondsOf(motion)) : { shutterSeconds: 0 },
    );
  const frameAt = (number: number): Frame => ({ number, animation: { poses: posesAt(number), still } });
  return { kind: 'Animation', count: frameCountOf(clips, framesPerSecond), turntable: 0, frameAt };
}

/** The flags, with each file that they write named for the frame. */
export function withFramePaths(flags: RenderFlags, frame: number): RenderFlags {
  const [stats, trace, checkpoint] = [flags.stats, flags.trace, flags.checkpoint].map(
    (path) => path && framePath(path, frame),
  );
  return { ...flags, out: framePath(flags.out, frame), stats, trace, checkpoint };
}

/** The frames to render, and the flags of any frame. */
export async function planFrames(
  file: string,
  flags: RenderFlags,
  frames: Range | 'all',
): Promise<{ range: Range; flagsAt: (number: number) => RenderFlags }> {
  const { kind, count, turntable, frameAt } = await sequenceOf(file, flags);
  const whole = { first: 0, last: count - 1 };
  if (frames === 'all' && count > MOST_EXPORTED_FRAMES)
    throw new Error(
      `Cannot render ${file}: it has ${count} frames, and a sequence has at most ${MOST_EXPORTED_FRAMES}`,
    );
  const range = frames === 'all' ? whole : frames;
  printNote(`${kind}: ${namedRange('frame', whole)}, at ${chooseMotion(flags).framesPerSecond} a second`);
  if (range.last > whole.last)
    printWarning(
      `After frame ${whole.last}, ${turntable ? 'the turntable goes round again' : 'the last pose is held'}.`,
    );
  return { range, flagsAt: (number) => ({ ...withFramePaths(flags, number), turntable, frame: frameAt(number) }) };
}
