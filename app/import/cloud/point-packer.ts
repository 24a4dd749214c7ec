import { AXES } from '../../document/bounds';
import { linearToSrgb } from '../../document/color';
import { intensityWord, normalWord, packNormal, PAINT_WORD, recordWords } from '../cache-layout';
import { LIMITS } from '../limits';
import { once } from '../once';
import { ROW_SIZE, Slot, type CloudPlan } from './cloud-source';
import { countScales, isSrgb } from './color-scale';
import { surveyLongitudes, unwrapLongitudes } from './date-line';
import { surveyHeights } from './no-data';
import { emptySurvey, type Survey } from './survey';

/** Some of a cloud's records, as its file holds them. */
export interface PackedPoints {
  records: Float32Array;
  survey: Survey;
}

/** Rows are passed over once for each field, so this many at a time stay in the nearest cache. */
export const BLOCK_ROWS = 256;
/** 1 / (2 sqrt(pi)), the spherical harmonic of degree 0. */
const HARMONIC_0 = 0.28209479177387814;
const LINEAR_STEPS = 65_535;
/** Nothing real is as large, and differences of such numbers still fit a float. */
const LARGEST_INTENSITY = 1e37;

const srgbBytes = once(() =>
  Uint8Array.from({ length: LINEAR_STEPS + 1 }, (_, step) => Math.round(255 * linearToSrgb(step / LINEAR_STEPS))),
);

/** Turns a reader's rows into records. The reader fills `rows`, and calls `add`, as often as it takes. */
export class PointPacker {
  readonly rows = new Float64Array(BLOCK_ROWS * ROW_SIZE);
  private readonly survey = emptySurvey();
  private readonly size: number;
  private readonly floats: Float32Array;
  private readonly words: Uint32Array;
  private readonly bytes: Uint8Array;

  /** Room for `mostPoints` is set aside, which costs nothing where it stays unused. */
  constructor(
    private readonly plan: CloudPlan,
    mostPoints: number,
  ) {
    this.size = recordWords(plan);
    this.floats = new Float32Array(mostPoints * this.size);
    this.words = new Uint32Array(this.floats.buffer);
    this.bytes = new Uint8Array(this.floats.buffer);
  }

  /** Packs the first `count` of `rows`, and may change them. */
  add(count: number): void {
    const { plan, survey } = this;
    const { fields, isGeographic, isTorn } = plan.format;
    const end = this.keepPlaced(count * ROW_SIZE);
    surveyHeights(this.rows, end, survey);
    if (isTorn) unwrapLongitudes(this.rows, end);
    else if (isGeographic) surveyLongitudes(this.rows, end, survey);
    const first = survey.points * this.size;
    for (const axis of AXES) this.packAxis(axis, end, first + axis);
    if (fields.includes('color')) this.packColors(end, (first + PAINT_WORD) * 4);
    if (fields.includes('class')) this.packClasses(end, (first + PAINT_WORD) * 4 + 3);
    if (fields.includes('normal')) this.packNormals(end, first + normalWord(plan));
    if (fields.includes('intensity')) this.packIntensities(end, first + intensityWord(plan));
    survey.points += end / ROW_SIZE;
  }

  finish(): PackedPoints {
    return { records: this.floats.subarray(0, this.survey.points * this.size), survey: this.survey };
  }

  /** Closes up the rows that have a place, and gives their end. Half the range leaves the other half to the origin. */
  private keepPlaced(end: number): number {
    const { rows, survey } = this;
    const { noDataLevel = -Infinity } = this.plan.format;
    const [x, y, z] = (this.plan.format.stretch ?? [1, 1, 1]).map((factor) => LIMITS.coordinate / 2 / factor);
    let kept = 0;
    for (let row = 0; row < end; row += ROW_SIZE) {
      if (!(Math.abs(rows[row]) < x && Math.abs(rows[row + 1]) < y && Math.abs(rows[row + 2]) < z)) {
        survey.unplaced++;
        continue;
      }
      if (rows[row + 2] < noDataLevel) {
        survey.noData++;
        continue;
      }
      if (kept < row) rows.copyWithin(kept, row, row + ROW_SIZE);
      kept += ROW_SIZE;
    }
    return kept;
  }

  private packAxis(axis: number, end: number, to: number): void {
    const { rows, floats, size, plan } = this;
    const { min, max } = this.survey.bounds;
    const origin = plan.origin[axis];
    const factor = plan.format.stretch?.[axis] ?? 1;
    let least = min[axis];
    let most = max[axis];
    for (let from = axis; from < end; from += ROW_SIZE, to += size) {
      // Adding zero makes -0 the same as 0.
      const value = rows[from] * factor + 0;
      if (value < least) least = value;
      if (value > most) most = value;
      floats[to] = value - origin;
    }
    min[axis] = least;
    max[axis] = most;
  }

  /** A channel that is not a number is white, as it is in a mesh. */
  private packColors(end: number, firstByte: number): void {
    const { rows, bytes, plan } = this;
    const { hasColors } = plan;
    const { colors } = plan.format;
    const table = colors === 'linear' ? srgbBytes() : null;
    const top = table ? LINEAR_STEPS : 255;
    const factor = colors === 'harmonic' ? top * HARMONIC_0 : top / plan.white;
    const offset = colors === 'harmonic' ? top / 2 + 0.5 : 0.5;
    const step = this.size * 4;
    let largest = this.survey.largestColor;
    for (let channel = 0; channel < 3; channel++) {
      for (let from = Slot.Red + channel, to = firstByte + channel; from < end; from += ROW_SIZE, to += step) {
        const value = rows[from];
        if (value > largest && value < Infinity) largest = value;
        if (!hasColors) continue;
        const scaled = value * factor + offset;
        const level = scaled < top ? (scaled > 0 ? scaled | 0 : 0) : top;
        bytes[to] = table ? table[level] : level;
      }
    }
    this.survey.largestColor = largest;
    if (isSrgb(plan.format)) countScales(rows, end, this.survey.colorScales);
  }

  private packClasses(end: number, to: number): void {
    const { rows, bytes } = this;
    const { hasClasses } = this.plan;
    const step = this.size * 4;
    let [least, most] = this.survey.classes;
    for (let from: number = Slot.Class; from < end; from += ROW_SIZE, to += step) {
      const value = rows[from] >= 0 && rows[from] < 256 ? rows[from] | 0 : 0;
      if (value < least) least = value;
      if (value > most) most = value;
      if (hasClasses) bytes[to] = value;
    }
    this.survey.classes = [least, most];
  }

  private packNormals(end: number, to: number): void {
    const { rows, words, size } = this;
    const { hasNormals } = this.plan;
    let any = 0;
    for (let from: number = Slot.NormalX; from < end; from += ROW_SIZE, to += size) {
      const normal = packNormal(rows[from], rows[from + 1], rows[from + 2]);
      any |= normal;
      if (hasNormals) words[to] = normal;
    }
    this.survey.hasNormals ||= any !== 0;
  }

  private packIntensities(end: number, to: number): void {
    const { rows, floats, size } = this;
    const { hasIntensities } = this.plan;
    let [least, most] = this.survey.intensities;
    for (let from: number = Slot.Intensity; from < end; from += ROW_SIZE, to += size) {
      const value = rows[from];
      if (!(Math.abs(value) < LARGEST_INTENSITY)) continue;
      if (value < least) least = value;
      if (value > most) most = value;
      if (hasIntensities) floats[to] = value;
    }
    this.survey.intensities = [least, most];
  }
}
