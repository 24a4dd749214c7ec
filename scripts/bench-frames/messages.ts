import type { FrameSize } from '../../app/protocol/frames';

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
