// The contract between the page and main. Types are gone at run time, so each request is a schema that main parses.
import { z } from 'zod';
import { UNIT_NAMES } from '../document/units';
import { cross, length, subtract } from '../document/vector-math';
import { COMMANDS } from './commands';
import { MAX_FRAME_SIDE } from './frames';
import { settingsChange } from './settings-change';
import type { CameraPlacement, SceneSummary, WindowState } from './window-state';

const coordinate = z.number().min(-1e30).max(1e30);
const vec3 = z.tuple([coordinate, coordinate, coordinate]);
const frameSide = z.int().min(1).max(MAX_FRAME_SIDE);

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

const index = z.int().min(0);

/** Null takes a choice back. A member or a variant goes by its place in the model's list, so no path is named. */
const modelChange = z
  .strictObject({
    upAxis: z.enum(['y', 'z']).nullable(),
    unit: z.enum(UNIT_NAMES).nullable(),
    beside: z.boolean(),
    member: index,
    scene: index,
    variant: index.nullable(),
    animation: index.nullable(),
    time: z.number(),
  })
  .partial();

export type ModelChange = z.infer<typeof modelChange>;

export const WINDOW_CALLS = {
  /** The page listens and has made its frame file. Main answers with the state, the camera and a frame port. */
  connect: z.undefined(),
  run: z.enum(COMMANDS),
  openPaths: z.strictObject({
    paths: z.array(z.string().min(1).max(32_768)).min(1).max(10_000),
    mode: z.enum(['open', 'add']),
  }),
  /** Answers once the change is on screen, or has failed. */
  changeModel: z.strictObject({ id: z.int(), change: modelChange }),
  removeModel: z.int(),
  /** Main asks the user where missing files are. `entry` is the line of the report that a picked file stands for. */
  findMissing: z.strictObject({
    of: z.enum(['scene', 'failed-load']),
    pick: z.enum(['file', 'folder']),
    entry: index.optional(),
  }),
  moveCamera: z.strictObject({ epoch: z.int(), camera }),
  resizeViewport: z.strictObject({ width: frameSide, height: frameSide }),
  changeSettings: settingsChange,
  /** Answers once the tracer has taken them. A refusal becomes a notice. `blockThreads` replaces all earlier overrides. */
  changeLimits: z.strictObject({
    budgetBytes: z.int().min(1).nullable().exactOptional(),
    blockThreads: z.record(z.string().max(64), z.int32()).exactOptional(),
  }),
  changeOverlays: z.strictObject({ tiles: z.boolean().exactOptional(), traversalCost: z.boolean().exactOptional() }),
  dismissNotice: z.int(),
};

export type WindowCall = keyof typeof WINDOW_CALLS;
export type WindowRequest<C extends WindowCall> = z.infer<(typeof WINDOW_CALLS)[C]>;

/** Whether models replace those of the scene, or join them. */
export type OpenMode = WindowRequest<'openPaths'>['mode'];

export interface WindowEvents {
  state: WindowState;
  /** Apart from the state, since it can be large and seldom changes. */
  scene: SceneSummary | null;
  cameraPlaced: CameraPlacement;
}

/** What the preload gives the page. The page opens `File`s that the user gave it, and cannot name a path. */
export type WindowApi = {
  [C in Exclude<WindowCall, 'openPaths'>]: (request: WindowRequest<C>) => Promise<void>;
} & {
  openFiles: (files: File[], mode: OpenMode) => Promise<void>;
} & {
  [E in keyof WindowEvents as `on${Capitalize<E>}`]: (listener: (event: WindowEvents[E]) => void) => void;
};
