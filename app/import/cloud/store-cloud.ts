// Streams a cloud into the cache. Its origin, its white and which of its fields are worth keeping are guessed from
// its first points; in the rare file where the rest proves that wrong, all is read once more. So it is where only the
// whole cloud tells of rows with no data, or of a jump in its longitudes.
import { rmSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { translation } from '../../document/affine';
import { transformBounds } from '../../document/bounds';
import { counted } from '../../document/counted';
import type { CloudInfo } from '../../document/points';
import type { MeshFile } from '../../document/scene';
import type { Bounds, Vec3 } from '../../document/vector';
import { add, length, scale } from '../../document/vector-math';
import { HEADER_BYTES, cloudHeader, recordWords } from '../cache-layout';
import { subRange } from '../files/file-range';
import type { ImportContext } from '../import-context';
import { LIMITS, checkLimit } from '../limits';
import type { Note } from '../report';
import { contentId } from '../scene-cache';
import { runTask } from '../workers/tasks';
import type { CloudPlan, CloudSource, RowFormat, TaskRunner } from './cloud-source';
import { cloudWhite, isSrgb, whiteNote } from './color-scale';
import { isTorn } from './date-line';
import { noDataLevel } from './no-data';
import { PositionSample, type Bulk } from './position-sample';
import { emptySurvey, joinSurvey, type Survey } from './survey';

export interface StoredCloud {
  /** Its bounds leave out the strays. */
  file: MeshFile & { cloud: CloudInfo; bounds: Bounds };
  origin: Vec3;
  /** In the file's coordinates. */
  exactBounds: Bounds;
  hasStrays: boolean;
  /** No point was left out. */
  isWhole: boolean;
}

const GUESS_POINTS = 4096;
/** Nearer to its origin than this many of its own radii, a cloud loses at most three bits or so. */
const FAR_RADII = 16;
const HASHED_BYTES = 16 * 2 ** 20;
const ZERO: Vec3 = [0, 0, 0];

const isFar = ({ center, radius }: Bulk): boolean => length(center) > FAR_RADII * radius;

/** Formats have room for more than was measured, so black colours and a constant intensity or class count as none. */
function planFor(format: RowFormat, survey: Survey, origin: Vec3): CloudPlan {
  const { largestColor, hasNormals, intensities, classes } = survey;
  return {
    ...{ format, origin, hasNormals },
    white: cloudWhite(format, survey.colorScales),
    hasColors: format.fields.includes('color') && (largestColor > 0 || !isSrgb(format)),
    hasClasses: classes[0] < classes[1],
    hasIntensities: intensities[0] < intensities[1],
  };
}

const onThisThread: TaskRunner = async function* (task, inputs) {
  for (const input of inputs) yield await runTask(task, input);
};

/** One input is done sooner than a worker could start. */
function onWorkers({ workers }: ImportContext, onProgress?: (fraction: number) => void): TaskRunner {
  return async function* (task, inputs) {
    let done = 0;
    for await (const result of inputs.length > 1 ? workers.inOrder(task, inputs) : onThisThread(task, inputs)) {
      yield result;
      onProgress?.(++done / inputs.length);
    }
  };
}

async function guessPlan(source: CloudSource): Promise<CloudPlan> {
  const [survey, sample] = [emptySurvey(), new PositionSample()];
  const bare = planFor(source.format, survey, ZERO);
  const size = recordWords(bare);
  for await (const packed of source.pack(bare, onThisThread)) {
    sample.add(packed.records.subarray(0, (GUESS_POINTS - survey.points) * size), size);
    joinSurvey(survey, packed.survey);
    if (survey.points >= GUESS_POINTS) break;
  }
  const bulk = survey.points > 0 && sample.bulk();
  return planFor(source.format, survey, bulk && isFar(bulk) ? bulk.center : ZERO);
}

/** Writes the records after room for a header. `bulk` is about the plan's origin, and null if there are no points. */
async function writeRecords(source: CloudSource, plan: CloudPlan, context: ImportContext) {
  const { cache, progress } = context;
  const [scratchFile, survey, sample] = [cache.scratchFile(), emptySurvey(), new PositionSample()];
  cache.append(scratchFile, new Uint8Array(HEADER_BYTES));
  const run = onWorkers(context, (fraction) => progress('Reading points', fraction));
  for await (const { records, survey: part } of source.pack(plan, run)) {
    joinSurvey(survey, part);
    checkLimit(survey.points, LIMITS.cloudPoints, 'points or more in one cloud');
    sample.add(records, recordWords(plan));
    cache.append(scratchFile, new Uint8Array(records.buffer, records.byteOffset, records.byteLength));
  }
  return { plan, scratchFile, survey, bulk: survey.points > 0 ? sample.bulk() : null };
}

/** A hash of the hashes of equal parts, so that all threads share the work. */
async function idOf(scratchFile: string, cloud: CloudInfo, context: ImportContext): Promise<string> {
  const records = { file: scratchFile, start: HEADER_BYTES, size: cloud.points * recordWords(cloud) * 4 };
  const parts = Array.from({ length: Math.ceil(records.size / HASHED_BYTES) }, (_, part) =>
    subRange(records, part * HASHED_BYTES, HASHED_BYTES),
  );
  const hashes: string[] = [];
  for await (const hash of onWorkers(context)('hashRange', parts)) hashes.push(hash);
  return contentId([cloudHeader(cloud), ...hashes]);
}

async function writeCloud(source: CloudSource, context: ImportContext) {
  let written = await writeRecords(source, await guessPlan(source), context);
  const format = { ...source.format, noDataLevel: noDataLevel(written.survey), isTorn: isTorn(written.survey) };
  if (format.isTorn || format.noDataLevel !== undefined) {
    rmSync(written.scratchFile);
    written = await writeRecords(source, await guessPlan({ ...source, format }), context);
  }
  const shift = written.bulk && isFar(written.bulk) ? written.bulk.center : ZERO;
  const rightPlan = planFor(written.plan.format, written.survey, add(written.plan.origin, shift));
  if (isDeepStrictEqual(rightPlan, written.plan)) return written;
  rmSync(written.scratchFile);
  return writeRecords(source, rightPlan, context);
}

function reportChanges({ format, white }: CloudPlan, survey: Survey, note: Note): void {
  const { unplaced, noData, colorScales, largestColor } = survey;
  if (unplaced > 0) {
    note('repaired', `left out ${counted(unplaced, 'point')} with a coordinate that is not a number or out of range`);
  }
  if (noData > 0)
    note('repaired', `left out ${counted(noData, 'point')} with a height that marks no data, such as -9999`);
  if (format.isTorn) note('assumed', 'its longitudes jump by 360 degrees, and its two sides are joined');
  const colors = isSrgb(format) && whiteNote(white, colorScales, largestColor);
  if (colors) note('assumed', colors);
}

/** Null if it has no points. */
export async function storeCloud(source: CloudSource, context: ImportContext, note: Note): Promise<StoredCloud | null> {
  const { plan, scratchFile, survey, bulk } = await writeCloud(source, context);
  reportChanges(plan, survey, note);
  if (!bulk) return null;
  const { origin, hasColors, hasClasses, hasNormals, hasIntensities } = plan;
  const cloud = { points: survey.points, hasColors, hasClasses, hasNormals, hasIntensities };
  const stored = context.cache.adopt(scratchFile, await idOf(scratchFile, cloud, context), cloudHeader(cloud));
  const whole = transformBounds(translation(scale(origin, -1)), survey.bounds);
  const bounds = bulk.trim(whole);
  return {
    file: { ...stored, bounds, hasUvs: false, cloud },
    origin,
    exactBounds: survey.bounds,
    hasStrays: !isDeepStrictEqual(bounds, whole),
    isWhole: survey.unplaced + survey.noData === 0,
  };
}
