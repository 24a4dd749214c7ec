// What the page can ask to have done to objects, materials and views.
import { z } from 'zod';
import { PRESETS } from '../document/edits/presets';
import { FOCAL_LENGTH_RANGE } from '../document/lens';
import {
  mappingChange,
  mapReading,
  materialValues,
  pointStyleChange,
  poseChange,
  textureRole,
  vec3,
} from '../document/schemas';

const id = z.string().max(1_000_000);
const index = z.int().min(0);
const share = z.number().min(0).max(1);

export const objectPaths = z.array(id);
export const place = z.strictObject({ x: share, y: share });
export const presetName = z.enum(PRESETS.map(({ name }) => name));

const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

const gesture = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('move'), offset: vec3 }),
  z.strictObject({ kind: z.literal('rotate'), axis: vec3, degrees: z.number() }),
  z.strictObject({ kind: z.literal('scale'), factors: vec3 }),
]);

/** What is under a place in the viewport; an object; or else the selection. */
const target = z.union([place, z.strictObject({ path: id })]).optional();

export const editRequest = z.discriminatedUnion('type', [
  request('set-hidden', { paths: objectPaths, hidden: z.boolean() }),
  request('hide-pattern', { pattern: z.string().min(1).max(1000), hidden: z.boolean() }),
  /** These two are of the selection. A gesture counts from where the step of undo began. */
  request('pose', { change: poseChange }),
  request('gesture', { gesture }),
  request('give-material', {
    material: z.union([z.strictObject({ id }), z.strictObject({ preset: presetName })]),
    target,
  }),
  request('set-values', { id, values: materialValues }),
  request('reset-values', { id, names: z.array(z.string().max(64)) }),
  request('set-mapping', { id, mapping: mappingChange }),
  request('change-map', {
    id,
    role: textureRole,
    change: z.union([z.enum(['empty', 'reset']), z.strictObject(mapReading)]),
  }),
  request('reset-material', { id }),
  /** Gives the selected objects a copy of their own. */
  request('split-material', { id }),
  request('point-style', { change: pointStyleChange }),
  request('place-highlight', { lamp: index, place }),
  request('focus-on', { place }),
  request('focal-length', { millimetres: z.number().min(FOCAL_LENGTH_RANGE.min).max(FOCAL_LENGTH_RANGE.max) }),
  request('use-camera', { of: z.enum(['file', 'saved']), index }),
  request('rename-view', { index, name: z.string().min(1).max(200) }),
  request('remove-view', { index }),
]);

export type EditRequest = z.infer<typeof editRequest>;
export type EditTarget = z.infer<typeof target>;

/** Where dropped images go. With no material, a set finds its own by name, or takes the one under `place`. */
export const mapTarget = z.strictObject({ id: id.optional(), role: textureRole.optional(), place: place.optional() });
export type MapTarget = z.infer<typeof mapTarget>;
