// What the reader of a format gives to have its points stored.
import { parse } from 'node:path';
import { IDENTITY } from '../../document/affine';
import type { Vec3 } from '../../document/vector';
import type { CloudFields } from '../cache-layout';
import type { OpenFile } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import { SiblingNames } from '../names';
import type { SceneBuilder } from '../scene-builder';
import type { TaskInput, TaskName, TaskResult } from '../workers/tasks';
import type { PackedPoints } from './point-packer';

/** A reader hands over its points as rows of doubles, with each value at this place in its row. */
export enum Slot {
  X,
  Y,
  Z,
  Red,
  Green,
  Blue,
  NormalX,
  NormalY,
  NormalZ,
  Intensity,
  Class,
}
export const ROW_SIZE = 11;

export type Field = 'position' | 'color' | 'normal' | 'intensity' | 'class';
export const FIELD_SLOTS: Record<Field, Slot[]> = {
  position: [Slot.X, Slot.Y, Slot.Z],
  color: [Slot.Red, Slot.Green, Slot.Blue],
  normal: [Slot.NormalX, Slot.NormalY, Slot.NormalZ],
  intensity: [Slot.Intensity],
  class: [Slot.Class],
};

/** Which slots of a reader's rows are filled, and what their numbers mean. */
export interface RowFormat {
  fields: Field[];
  /**
   * `srgb` has whichever white fits, and `srgb-integer` one of 255 or more. `linear` is 0 to 1.
   * `harmonic` is the constant term of a Gaussian splat's spherical harmonics.
   */
  colors: 'srgb' | 'srgb-integer' | 'linear' | 'harmonic';
  /** Brings all three axes to one unit, since a search for neighbours measures distance. */
  stretch?: Vec3;
  /** X is a longitude. */
  isGeographic?: boolean;
  /** Its longitudes jump by a turn within the cloud. Only a pass over all points tells this and the next. */
  isTorn?: boolean;
  /** A Z below this marks a row with no data. */
  noDataLevel?: number;
}

/** How rows become records. Only the whole cloud tells, so the first plan is a guess. */
export interface CloudPlan extends CloudFields {
  format: RowFormat;
  origin: Vec3;
  white: number;
}

/** Yields a task's result for each input in turn, from whichever threads suit. */
export type TaskRunner = <N extends TaskName>(task: N, inputs: TaskInput<N>[]) => AsyncIterable<TaskResult<N>>;

export interface CloudSource {
  format: RowFormat;
  /** Yields all the points in order. It is called more than once, and may be left early. */
  pack(plan: CloudPlan, run: TaskRunner): AsyncIterable<PackedPoints> | Iterable<PackedPoints>;
  /** If they are in memory anyway, they give a turned cloud its exact bounds. */
  positions?: Float32Array | Float64Array;
}

export const checkPointCount = (count: number): void => checkLimit(count, LIMITS.cloudPoints, 'points in one cloud');

/** For a file that is one cloud and nothing else. */
export function addFileCloud(file: OpenFile, source: CloudSource, builder: SceneBuilder): Promise<void> {
  const { name } = parse(file.path);
  return builder.addCloud(name, source, [{ id: new SiblingNames().idOf(name), transform: IDENTITY }]);
}
