import { z } from 'zod';

export const EXPORT_RANGES = { frames: { min: 2, max: 10_000 }, framesPerSecond: { min: 1, max: 240 } };
export const MOST_EXPORTED_FRAMES = 100_000;

/** The size and the samples are among the document's settings. */
export const exportRequest = z.strictObject({
  kind: z.enum(['still', 'turntable', 'animation']),
  format: z.enum(['png', 'jpg', 'exr', 'mp4']),
  /** In the backdrop's place, for PNG and EXR. */
  transparent: z.boolean(),
  /** For EXR. */
  layers: z.boolean(),
  /** Of a turntable. */
  frames: z.int().min(EXPORT_RANGES.frames.min).max(EXPORT_RANGES.frames.max),
  framesPerSecond: z.number().min(EXPORT_RANGES.framesPerSecond.min).max(EXPORT_RANGES.framesPerSecond.max),
});

export type ExportRequest = z.infer<typeof exportRequest>;
