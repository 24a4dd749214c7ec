import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileExtension } from '../../document/file-kinds';
import type { NativeTracer, View } from '../../engine/addon';
import { runSteps, type Output, type Steps } from '../../engine/film-passes';
import { restoreSums } from '../../engine/film-sums';
import { captureExport } from '../../engine/image-export';
import { framePath, hasNumberPlace } from '../frame-path';
import { INSTALL_DIRECTORY } from '../install-directory';
import { openDevice } from '../open-device';
import { withDisplayFlags, type DisplayFlags } from '../options/display-options';
import { printNote, printWarning } from '../output';
import { checkOutputPaths } from '../output-paths';
import { withActivity } from '../progress-bar';
import { isDenoised, showsSampleCounts } from '../render/outputs';
import { passesOf } from './job';
import { listGaps, partsOfFrames, partsOfImage } from './match-parts';
import { readPart, readPiece, verifyPart, type Part } from './part-file';

export interface MergeFlags extends DisplayFlags {
  out: string;
  denoise?: boolean;
}

/** A folder stands for the EXR files in it. */
function filesOf(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => fileExtension(name) === 'exr');
  if (names.length === 0) throw new Error(`${path} holds no EXR file`);
  return names.sort().map((name) => join(path, name));
}

/** The parts of each file to write. */
function imagesOf(parts: Part[], out: string): Map<string, Part[]> {
  if (!hasNumberPlace(out) || parts.every(({ job }) => job.frame === undefined))
    return new Map([[out, partsOfImage(parts)]]);
  const frames = partsOfFrames(parts);
  const ranges = [...frames.keys()].map((frame) => ({ first: frame, last: frame }));
  const gaps = listGaps('frame', ranges, { first: ranges[0].first, last: ranges[ranges.length - 1].last });
  if (gaps) printWarning(`There is no part of ${gaps}.`);
  return new Map([...frames].map(([frame, ofFrame]) => [framePath(out, frame), ofFrame]));
}

function fillFilm(tracer: NativeTracer, parts: Part[], output: Output): Steps<void> {
  const [{ job, films }] = parts;
  const holders = parts.filter(({ range }) => passesOf(job, range).has(output));
  return restoreSums(tracer, job, {
    samples: passesOf(job, { first: 0, last: job.spp - 1 }).get(output)!,
    unitsPerRadiance: films[output].unitsPerRadiance,
    *piecesAt(index) {
      for (const part of holders) yield readPiece(part, output, index);
    },
  });
}

/** Saves as a render does, with the parts' sums in place of tracing. So the tracer needs no scene. */
async function mergeImage(tracer: NativeTracer, parts: Part[], path: string, flags: MergeFlags): Promise<void> {
  const [{ job, exposureStops, lists }] = parts;
  const { camera, width, height, bounces, seed, reference, output, ground, layers, spp } = job;
  const view: View = { camera, width, height, bounces, seed, reference, output, ground, background: 'environment' };
  const denoise = flags.denoise ?? isDenoised(job.denoising, path);
  const fill = (film: Output): Steps<void> => fillFilm(tracer, parts, film);
  const write = await withActivity('Merging', async () => {
    tracer.setView(view);
    await runSteps(fill(output));
    const capture = captureExport(tracer, {
      ...{ path, view, scene: null, layers, lists, samples: spp, budgetMs: 0, fill, discardFilm: true },
      display: {
        ...withDisplayFlags({ ...job.display, exposureStops }, flags),
        sampleCounts: showsSampleCounts(job.aov),
      },
      denoiser: denoise ? { folder: INSTALL_DIRECTORY } : undefined,
      onWarning: printWarning,
    });
    return runSteps(capture);
  });
  const { denoised } = await withActivity(denoise ? 'Denoising' : 'Saving', write);
  const sources = `${parts.length} ${parts.length > 1 ? 'parts' : 'part'}`;
  printNote(`Saved ${path}: ${width}x${height}, ${spp} spp from ${sources}${denoised ? ', denoised' : ''}`);
}

/** Joins parts into an image, or into one for each frame. Every part is checked before anything is written. */
export async function merge(paths: string[], flags: MergeFlags): Promise<void> {
  const files = paths.flatMap(filesOf);
  const parts = files.map(readPart);
  const images = imagesOf(parts, flags.out);
  checkOutputPaths([...images.keys()], files);
  if (flags.denoise && parts[0].job.denoising === 'never')
    throw new Error(`Cannot denoise ${files[0]}: it has no guides. Render the parts with --denoise`);
  parts.forEach(verifyPart);
  if (parts.some(({ device }) => device !== parts[0].device))
    printNote('Some parts are from a GPU and some from a CPU, so the image matches one run within noise only.');
  const tracer = openDevice({ device: 'cpu' });
  try {
    for (const [path, ofImage] of images) await mergeImage(tracer, ofImage, path, flags);
  } finally {
    tracer.close();
  }
}
