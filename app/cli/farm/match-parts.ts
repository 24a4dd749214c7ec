// Whether parts make up whole images.
import { namedRange, type Range } from '../options/range-options';
import { jobDifference, sequenceDifference } from './job';
import type { Part } from './part-file';

const MOST_GAPS_LISTED = 8;

/** What sorted ranges that do not overlap leave out of `whole`, in words. Empty if they leave nothing out. */
export function listGaps(noun: string, ranges: Range[], whole: Range): string {
  const gaps = [...ranges, { first: whole.last + 1 }]
    .map(({ first }, at) => ({ first: at === 0 ? whole.first : ranges[at - 1].last + 1, last: first - 1 }))
    .filter(({ first, last }) => first <= last);
  const listed = gaps.slice(0, MOST_GAPS_LISTED).map((gap) => namedRange(noun, gap));
  return listed.join(', ') + (gaps.length > MOST_GAPS_LISTED ? ' and more' : '');
}

function requireOneJob([first, ...others]: Part[], differenceOf: typeof jobDifference): void {
  for (const { job, path } of others) {
    const difference = differenceOf(job, first.job);
    if (!difference) continue;
    const isSequence = job.frame !== undefined && first.job.frame !== undefined && job.frame !== first.job.frame;
    const hint = isSequence && differenceOf === jobDifference ? '. For an image of each frame, put #### in --out' : '';
    throw new Error(`${path} is a part of a different job than ${first.path}: ${difference}${hint}`);
  }
}

function requireNoOverlap(earlier: Part, { path, range }: Part): void {
  if (range.first > earlier.range.last) return;
  if (path === earlier.path) throw new Error(`${path} is given twice, so its samples overlap`);
  const shared = { first: range.first, last: Math.min(range.last, earlier.range.last) };
  throw new Error(`${path} overlaps ${earlier.path}: both hold ${namedRange('sample', shared)}`);
}

/** The first part has a share of every film. */
function requireOneScale([first, ...others]: Part[]): void {
  for (const { path, films } of others) {
    if (Object.entries(films).some(([name, film]) => film.unitsPerRadiance !== first.films[name]?.unitsPerRadiance))
      throw new Error(`${path} is a part of a different job than ${first.path}: its sums have another scale`);
  }
}

/** The parts in the order of their samples, if they are of one job and hold each of its samples once. */
export function partsOfImage(given: Part[]): Part[] {
  requireOneJob(given, jobDifference);
  const parts = given.toSorted((a, b) => a.range.first - b.range.first);
  parts.slice(1).forEach((part, at) => requireNoOverlap(parts[at], part));
  const [{ job, path }] = parts;
  const ranges = parts.map(({ range }) => range);
  const gaps = listGaps('sample', ranges, { first: 0, last: job.spp - 1 });
  if (gaps) throw new Error(`The job of ${path} has ${job.spp} samples, and is missing ${gaps}`);
  requireOneScale(parts);
  return parts;
}

/** The same for each frame, in their order. */
export function partsOfFrames(given: Part[]): Map<number, Part[]> {
  requireOneJob(given, sequenceDifference);
  const frames = new Map<number, Part[]>();
  for (const part of given) {
    const { frame } = part.job;
    if (frame === undefined) throw new Error(`${part.path} is a part of a still, and the others are of frames`);
    frames.set(frame, [...(frames.get(frame) ?? []), part]);
  }
  return new Map([...frames].sort(([a], [b]) => a - b).map(([frame, parts]) => [frame, partsOfImage(parts)]));
}
