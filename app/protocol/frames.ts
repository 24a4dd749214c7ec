// From the engine straight to the page. Headers and statistics cross a MessagePort, which is too slow for pixels.
// Those go through one file that both hold open: the page made it in its origin-private file system, which is the
// only way for a sandboxed page to read a file with no process in between.
import type { Camera } from '../document/camera';
import type { Region } from '../document/projection';
import type { TracerStats } from '../document/stats';

export const MAX_FRAME_SIDE = 16_384;

/** What a new frame file holds, so that main can tell it from the browser's other files. */
export const FRAME_FILE_MARK = 'Tessera frame file';

/** The IPC channel, and then the window message, that carries the page's end of the port. */
export const FRAME_PORT_CHANNEL = 'framePort';

export interface FrameSize {
  width: number;
  height: number;
}

/** sRGB RGBA bytes, top row first. */
export interface Picture extends FrameSize {
  pixels: Uint8Array;
}

/** The pixels at the selection's edge, by their places in an image of this size that fills the viewport. */
export interface Outline extends FrameSize {
  pixels: Uint32Array;
}

/** Describes the sRGB RGBA bytes, with straight alpha, at the start of the frame file. The size is as traced. */
export interface FrameHeader extends FrameSize {
  /** Rises with each edit that clears the film. */
  generation: number;
  camera: Camera;
  samples: number;
  exposureStops: number;
  /** The viewport's size over this frame's: 1 at full resolution. */
  divisor: number;
  /** What has cleaned it: nothing, the preview filter, or Open Image Denoise. */
  cleaning: 'none' | 'filtered' | 'denoised';
  /** The part of the viewport that it fills, unless that is all of it. */
  region?: Region;
}

export interface RenderStatus {
  /** While `denoising`, all the samples are in. `converged` is done before the sample limit, at the noise target. */
  activity: 'previewing' | 'rendering' | 'denoising' | 'saving' | 'paused' | 'done' | 'converged';
  /** Counts the clearings of the film, from which the totals in `stats` run. */
  pass: number;
  /** At full resolution, as a mean over the pixels. */
  samplesStarted: number;
  /** At full resolution. A denoised frame can be behind it. */
  samples: number;
  /** Why Open Image Denoise cannot be used, if so. */
  denoiserProblem: string | null;
  /** The size that `stats.launches.recent` refers to. */
  film: FrameSize;
  /** Behind another program's window, the tracer takes only a share of the device. */
  inBackground: boolean;
  stats: TracerStats;
}

export type FrameMessage =
  | { type: 'frame'; header: FrameHeader }
  | { type: 'status'; status: RenderStatus }
  | { type: 'outline'; outline: Outline | null };

/** The page's only message: it has finished with the file, and the engine may write the next frame. */
export const FRAME_TAKEN = 'taken';
