// Tells from their numbers what the columns of a table with no header hold.
import type { Vec3 } from '../../document/vector';
import { dot, length, normalize, subtract } from '../../document/vector-math';
import type { Columns } from '../cloud/field-names';
import type { TableSample } from './table-sample';

type Rows = number[][];

const UNIT_TOLERANCE = 0.02;
const MOST = 0.9;
/** A column that stays below this is a return's number or a class more often than it is a channel of a colour. */
const DIMMEST_COLOR = 10;
const NEIGHBOURS = { tested: 32, nearest: 6, mostMeanCosine: 0.25 };

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const vectorAt = (row: number[], [x, y, z]: number[]): Vec3 => [row[x], row[y], row[z]];
const isWhole = (rows: Rows, column: number): boolean => rows.every((row) => Number.isInteger(row[column]));

/** The places of the columns in which most rows have a number. */
export function numberColumns({ rows, width }: TableSample): number[] {
  const places = Array.from({ length: width }, (_, at) => at);
  return places.filter((at) => 2 * rows.filter((row) => row[at] !== undefined).length > rows.length);
}

/** Whole numbers that count up, or that never repeat and stand before fractions. */
function isIds(rows: Rows, [first, ...others]: number[]): boolean {
  if (others.length < 3 || rows.length < 2 || !isWhole(rows, first)) return false;
  const distinct = new Map(rows.map((row) => [row.join(), row[first]]));
  if (new Set(distinct.values()).size < distinct.size || distinct.size < 2) return false;
  const isCounting = rows.slice(1, 10).every((row, at) => row[first] === rows[at][first] + 1);
  return (isCounting && [0, 1].includes(rows[0][first])) || others.slice(0, 2).every((at) => !isWhole(rows, at));
}

function triplesIn(columns: number[]): number[][] {
  return columns.slice(2).flatMap((last, at) => (last - columns[at] === 2 ? [columns.slice(at, at + 3)] : []));
}

function isUnitVectors(rows: Rows, triple: number[]): boolean {
  const lengths = rows.map((row) => length(vectorAt(row, triple))).filter((size) => size > 0);
  return lengths.filter((size) => Math.abs(size - 1) < UNIT_TOLERANCE).length > MOST * lengths.length;
}

const largestIn = (rows: Rows, column: number): number => Math.max(...rows.map((row) => row[column]));

/** `isSure` is for a triple that has no other likely meaning. */
function isColors(rows: Rows, triple: number[], isSure: boolean): boolean {
  const values = rows.flatMap((row) => vectorAt(row, triple));
  const largest = Math.max(...values);
  if (Math.min(...values) < 0 || largest > 65_535) return false;
  if (largest <= 1 || (isSure && largest <= 255)) return true;
  const isDim = (at: number): boolean => largestIn(rows, at) > 0 && largestIn(rows, at) < DIMMEST_COLOR;
  return values.every(Number.isInteger) && (isSure || !triple.some(isDim));
}

/** Pure green and a normal along Y are the same numbers, but only a normal is square to the way to its neighbours. */
function standOnSurface(rows: Rows, position: number[], triple: number[]): boolean {
  const cosines = rows.slice(0, NEIGHBOURS.tested).flatMap((row) =>
    rows
      .map((other) => subtract(vectorAt(other, position), vectorAt(row, position)))
      .filter((step) => length(step) > 0)
      .sort((a, b) => length(a) - length(b))
      .slice(0, NEIGHBOURS.nearest)
      .map((step) => Math.abs(dot(normalize(step), vectorAt(row, triple)))),
  );
  return mean(cosines) < NEIGHBOURS.mostMeanCosine;
}

/** A colour's channels rise and fall together, and an intensity beside them does not. */
function discord(rows: Rows, [red, green, blue]: number[]): number {
  const spreadFromGreen = (channel: number): number => {
    const differences = rows.map((row) => row[channel] - row[green]);
    const usual = mean(differences);
    return mean(differences.map((difference) => Math.abs(difference - usual)));
  };
  const brightest = [red, green, blue].map((at) => largestIn(rows, at));
  const white = Math.max(...brightest);
  const mixesScales = white > 255 && brightest.some((value) => value > 0 && value <= 255);
  return spreadFromGreen(red) + spreadFromGreen(blue) + (mixesScales ? white : 0);
}

/** `extension` settles what its format lays down: .xyzn has normals, .xyzrgb colours, and .pts an intensity first. */
export function guessColumns(sample: TableSample, extension: string): Columns & { position: number[] } {
  const numbers = numberColumns(sample);
  if (numbers.length < 3) throw new Error('fewer than three of its columns have numbers throughout');
  const rows = sample.rows.filter((row): row is number[] => numbers.every((at) => Number.isFinite(row[at])));
  const used = extension !== 'pts' && isIds(rows, numbers) ? numbers.slice(1) : numbers;
  const position = used.slice(0, 3);
  let rest = used.slice(3);
  if (rest.length === 0 || rows.length === 0) return { position };
  if (rest.length === 3 && extension === 'xyzrgb') return { position, color: rest };
  if (rest.length === 3 && extension === 'xyzn') return { position, normal: rest };

  const vectors = triplesIn(rest).filter((triple) => isUnitVectors(rows, triple));
  const normal = vectors
    .reverse()
    .find((triple) => !isColors(rows, triple, false) || standOnSurface(rows, position, triple));
  rest = rest.filter((at) => !normal?.includes(at));
  const endsInAlpha = rest.length === 4 && [1, 255].some((opaque) => rows.every((row) => row[rest[3]] === opaque));
  if (endsInAlpha && extension !== 'pts') rest.pop();
  // Of two that fit as well, the later leaves room for the intensity that scanners write first.
  const isSure = rest.length === 3 || extension === 'pts';
  const triples = triplesIn(rest)
    .filter((triple) => isColors(rows, triple, isSure))
    .reverse();
  if (extension !== 'pts') triples.sort((a, b) => discord(rows, a) - discord(rows, b));
  const color = triples.at(0);
  rest = rest.filter((at) => !color?.includes(at));
  const intensity = rest.length > 0 && (color || rest.length !== 3) ? rest.slice(0, 1) : undefined;
  return { position, ...(color && { color }), ...(normal && { normal }), ...(intensity && { intensity }) };
}
