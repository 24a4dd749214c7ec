import type { FrameHeader, FrameSize } from '../../app/protocol/frames';

/** `file` is the product's transport; `port` posts the pixels themselves. */
export type Way = 'file' | 'port';

/** The frame's first and last bytes are set to `stamp`, which proves that these very pixels arrived. */
export interface FrameRequest extends FrameSize {
  way: Way;
  stamp: number;
}

export interface Measurement extends FrameSize {
  /** Each frame's time from the page's request until the page holds its pixels. */
  ms: Record<Way, number[]>;
}

/** Frames that the engine offers at a steady rate, for the app's own worker to draw. */
export interface Stream extends FrameSize {
  offeredPerSecond: number;
  frames: number;
}

/** `generation` numbers the stream's frames from 1, and its low byte is the frame's grey. */
export interface StreamHeader extends Pick<FrameHeader, 'width' | 'height' | 'generation'> {
  /** When its pixels lay in the engine's memory. */
  readyAt: number;
}

export interface DrawnFrame extends Pick<StreamHeader, 'readyAt'> {
  /** When the page heard that it was on the canvas. */
  drawnAt: number;
}

/** In ms, and alike in every process. */
export const sharedClock = (): number => performance.timeOrigin + performance.now();
