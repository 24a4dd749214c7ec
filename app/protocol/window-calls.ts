// The contract between the page and main. Types are gone at run time, so each request is a schema that main parses.
import { z } from 'zod';
import { SETTING_RANGES } from '../document/document';
import { cross, length, subtract } from '../document/vector-math';
import { COMMANDS } from './commands';
import { MAX_FRAME_SIDE } from './frames';
import type { CameraPlacement, WindowState } from './window-state';

const coordinate = z.number().min(-1e30).max(1e30);
const vec3 = z.tuple([coordinate, coordinate, coordinate]);
const frameSide = z.int().min(1).max(MAX_FRAME_SIDE);
const within = (schema: z.ZodNumber, { min, max }: { min: number; max: number }) => schema.min(min).max(max);

const camera = z
  .strictObject({
    position: vec3,
    target: vec3,
    up: vec3,
    fovDegrees: z.number().gt(0).lt(180),
    orthographicHeight: coordinate.positive().optional(),
  })
  .refine(
    ({ position, target, up }) => length(cross(subtract(target, position), up)) > 0,
    'The camera has no direction',
  );

export const WINDOW_CALLS = {
  /** The page listens and has made its frame file. Main answers with the state, the camera and a frame port. */
  connect: z.undefined(),
  run: z.enum(COMMANDS),
  openPaths: z.array(z.string().min(1).max(32_768)).min(1).max(10_000),
  moveCamera: z.strictObject({ epoch: z.int(), camera }),
  resizeViewport: z.strictObject({ width: frameSide, height: frameSide }),
  changeSettings: z.strictObject({
    exposureStops: within(z.number(), SETTING_RANGES.exposureStops).exactOptional(),
    sampleLimit: within(z.int(), SETTING_RANGES.sampleLimit).exactOptional(),
    bounces: within(z.int(), SETTING_RANGES.bounces).exactOptional(),
  }),
  dismissNotice: z.int(),
};

export type WindowCall = keyof typeof WINDOW_CALLS;
export type WindowRequest<C extends WindowCall> = z.infer<(typeof WINDOW_CALLS)[C]>;

export interface WindowEvents {
  state: WindowState;
  cameraPlaced: CameraPlacement;
}

/** What the preload gives the page. The page opens `File`s that the user gave it, and cannot name a path. */
export type WindowApi = {
  [C in Exclude<WindowCall, 'openPaths'>]: (request: WindowRequest<C>) => Promise<void>;
} & {
  openFiles: (files: File[]) => Promise<void>;
} & {
  [E in keyof WindowEvents as `on${Capitalize<E>}`]: (listener: (event: WindowEvents[E]) => void) => void;
};
