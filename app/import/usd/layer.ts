// One USD file as it is written, before composition. The text and crate readers both give this.

export type Numbers = Float32Array | Float64Array | Int32Array;

/**
 * Tuples and arrays are flat, and a single value is an array of one. Booleans are 0 and 1, quaternions are x, y, z, w,
 * and matrices run row by row. Null blocks weaker opinions.
 */
export type Value = Numbers | string[] | null;

export interface TimeSamples {
  /** Ascending. */
  times: ArrayLike<number>;
  valueAt: (index: number) => Value;
}

/** Edits to a list that weaker layers began. */
export type ListOp<T> = Partial<Record<'explicit' | 'add' | 'prepend' | 'append' | 'delete' | 'reorder', T[]>>;

/** Time outside a layer is `offset + scale * time inside`. */
export interface TimeMap {
  offset: number;
  scale: number;
}

/** An empty `asset` means the same layer stack, and an empty `path` the default prim. */
export interface Reference extends TimeMap {
  asset: string;
  path: string;
}

/** Plain metadata, of which only the names in `METADATA_NAMES` are kept. */
export type Metadata = Record<string, string | number | undefined>;

export const METADATA_NAMES = new Set([
  ...['defaultPrim', 'upAxis', 'metersPerUnit', 'startTimeCode', 'endTimeCode'],
  ...['timeCodesPerSecond', 'framesPerSecond', 'active', 'instanceable'],
  ...['interpolation', 'elementSize', 'bindMaterialAs'],
]);

/** Fields that would change the picture and are not read, with what the report calls them. */
const UNREAD_FIELDS = new Map([
  ['clips', 'value clips'],
  ['relocates', 'relocated prims'],
  ['layerRelocates', 'relocated prims'],
  ['spline', 'animation splines'],
]);

/** An attribute or a relationship. Values are functions, because a crate file is read only where it is needed. */
export interface PropertySpec {
  typeName: string;
  metadata: Metadata;
  value?: () => Value;
  samples?: () => TimeSamples;
  /** A relationship's targets or an attribute's connections, as absolute paths. */
  targets?: ListOp<string>;
}

let specCount = 0;

/** One layer's opinions about a prim, or one variant of them. */
export class PrimSpec {
  readonly id = specCount++;
  specifier: 'def' | 'over' | 'class' = 'over';
  typeName = '';
  readonly metadata: Metadata = {};
  readonly children = new Map<string, PrimSpec>();
  readonly properties = new Map<string, PropertySpec>();
  references?: ListOp<Reference>;
  payload?: ListOp<Reference>;
  inherits?: ListOp<string>;
  specializes?: ListOp<string>;
  variantSetNames?: ListOp<string>;
  variantSelection?: Map<string, string>;
  /** By `variantKey`. */
  variants?: Map<string, PrimSpec>;
  inactiveIds?: ListOp<number>;
}

export const variantKey = (set: string, variant: string): string => `{${set}=${variant}}`;

export interface LayerData {
  /** Holds the root prims and the layer's own metadata. */
  root: PrimSpec;
  /** The strongest first. */
  subLayers: Reference[];
  /** Which of the values of `UNREAD_FIELDS` it uses. */
  unread: Set<string>;
}

export interface Layer extends LayerData {
  /** What its asset paths are relative to. */
  path: string;
}

export function noteUnread(layer: LayerData, field: string): void {
  const feature = UNREAD_FIELDS.get(field);
  if (feature) layer.unread.add(feature);
}
