// The contract between the page and main. Types are gone at run time, so each request is a schema that main parses.
import { z } from 'zod';
import type { SceneEdits } from '../document/edits/edits';
import type { ObjectPaths } from '../document/edits/object-tree';
import type { Material } from '../document/material';
import { cameraSchema as camera, neighbourCount, settingsChange, strandWidth } from '../document/schemas';
import { UNIT_NAMES } from '../document/units';
import type { Picked, Probed } from './child-calls';
import { COMMANDS, type PageCommand } from './commands';
import { editRequest, mapTarget, objectPaths, place, presetName } from './edit-requests';
import { exportRequest } from './export-request';
import { MAX_FRAME_SIDE, type Picture } from './frames';
import { preferences } from './preferences';
import type { CameraPlacement, SceneSummary, Selection, WindowState } from './window-state';

const frameSide = z.int().min(1).max(MAX_FRAME_SIDE);
const path = z.string().min(1).max(32_768);
const paths = z.array(path).min(1).max(10_000);
const side = z.number().gt(0).max(1);
const index = z.int().min(0);

/** Null takes a choice back. A member or a variant goes by its place in the model's list, so no path is named. */
const modelChange = z
  .strictObject({
    upAxis: z.enum(['y', 'z']).nullable(),
    unit: z.enum(UNIT_NAMES).nullable(),
    neighbours: neighbourCount,
    strandWidth,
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
    paths,
    mode: z.enum(['open', 'add']),
    /** Where in the viewport they were dropped. */
    place: place.optional(),
  }),
  giveMaps: z.strictObject({ paths, target: mapTarget }),
  /** Main asks the user for the images. */
  chooseMaps: mapTarget,
  /** The user starts to do something. All changes until the next call are one step of undo. */
  beginStep: z.undefined(),
  edit: editRequest,
  /** `material` is the one to show, if the objects have several. */
  select: z.strictObject({ paths: objectPaths, material: z.string().optional() }),
  pick: place,
  probe: place,
  swatch: z.union([z.strictObject({ id: z.string() }), z.strictObject({ preset: presetName })]),
  /** Both take the id of one of the state's `environments`. */
  environmentThumbnail: path,
  chooseEnvironment: path,
  /** Keeps the document as it is now, under a number of the page's choosing, or brings it back. */
  keepLook: index,
  restoreLook: index,
  /** Answers when the export has ended. */
  exportPictures: exportRequest,
  showObjectMenu: z.undefined(),
  changePreferences: preferences.partial(),
  setRegion: place.extend({ width: side, height: side }).nullable(),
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

/** The other calls answer with nothing. */
interface WindowResults {
  pick: Picked | null;
  probe: Probed | null;
  swatch: Picture | null;
  environmentThumbnail: Picture | null;
}

export type WindowResult<C extends WindowCall> = C extends keyof WindowResults ? WindowResults[C] : void;

export interface WindowEvents {
  state: WindowState;
  /** These are apart from the state, since they can be large. */
  scene: SceneSummary | null;
  objects: ObjectPaths;
  /** The files' own. */
  materials: Material[];
  /** What has changed of them. */
  edits: Partial<SceneEdits>;
  selection: Selection;
  cameraPlaced: CameraPlacement;
  pageCommand: PageCommand;
}

/** What the preload gives the page. The page opens `File`s that the user gave it, and cannot name a path. */
export type WindowApi = {
  [C in Exclude<WindowCall, 'openPaths' | 'giveMaps'>]: (request: WindowRequest<C>) => Promise<WindowResult<C>>;
} & {
  openFiles: (files: File[], mode: OpenMode, place?: WindowRequest<'openPaths'>['place']) => Promise<void>;
  giveMapFiles: (files: File[], target: WindowRequest<'giveMaps'>['target']) => Promise<void>;
} & {
  [E in keyof WindowEvents as `on${Capitalize<E>}`]: (listener: (event: WindowEvents[E]) => void) => void;
};
