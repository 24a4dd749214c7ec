// Longitudes jump by a whole turn, from 180 to -180 or from 360 to 0, which tears a cloud that lies across that line.
import { ROW_SIZE, Slot } from './cloud-source';
import type { Survey } from './survey';

/** A map of the world is about as wide either way, and stays as it is. */
const LEAST_DEGREES_SAVED = 90;

/** Counts either way of writing longitudes in the other, whose jump is on the far side of the earth. */
const recounted = (longitude: number): number =>
  longitude < 0 ? longitude + 360 : longitude > 270 ? longitude - 360 : longitude;

export function surveyLongitudes(rows: Float64Array, end: number, { longitudes, recountedLongitudes }: Survey): void {
  for (let at: number = Slot.X; at < end; at += ROW_SIZE) {
    const written = rows[at];
    const other = recounted(written);
    if (written < longitudes[0]) longitudes[0] = written;
    if (written > longitudes[1]) longitudes[1] = written;
    if (other < recountedLongitudes[0]) recountedLongitudes[0] = other;
    if (other > recountedLongitudes[1]) recountedLongitudes[1] = other;
  }
}

export const isTorn = ({ longitudes: [west, east], recountedLongitudes: [least, most] }: Survey): boolean =>
  most - least < east - west - LEAST_DEGREES_SAVED;

export function unwrapLongitudes(rows: Float64Array, end: number): void {
  for (let at: number = Slot.X; at < end; at += ROW_SIZE) rows[at] = recounted(rows[at]);
}
