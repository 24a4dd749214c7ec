import { basename } from 'node:path';
import type { ReadChoices } from '../../document/model';
import { keyShares } from '../../document/motion';
import type { Affine } from '../../document/vector';
import type { SourceFiles } from '../files/source-files';
import type { ImportContext } from '../import-context';
import type { ImportedModel } from '../imported-model';
import { readModel } from '../read-model';
import { Report, type ModelEntry } from '../report';
import { MomentBuilder, type Moment, type ShapeMemory } from './moment-builder';
import { MIDDLE, Moments } from './moments';
import { MotionFit, type MovingGeometry } from './motion-fit';
import { objectMover } from './movers';
import { MOST_SEGMENTS } from './track';

export interface ModelMotion extends MovingGeometry {
  /** Only what it adds. */
  report: ModelEntry[];
}

export interface MotionRequest {
  /** The model at the frame's own time, as `choices` gave it. */
  still: ImportedModel;
  choices: ReadChoices;
  /** The frame's time, and how long the shutter is open around it. */
  time: number;
  shutterSeconds: number;
}

/** A time that is no key's. A wheel that makes whole turns between keys would else seem to stand still. */
const PROBE = 0.3447;
/** Of a transform's largest element. Files hold floats. */
const SAME_TRANSFORM = 1e-5;

function isNear(a: Affine, b: Affine): boolean {
  const limit = SAME_TRANSFORM * Math.max(...a.map(Math.abs));
  return a.every((value, at) => Math.abs(value - b[at]) <= limit);
}

/** A model that stands as it was saved often stands as at the start of its animation, and can then blur so. */
function standsAsIn({ instances, cameras }: ImportedModel, moments: Moments): boolean {
  const { middle } = moments;
  return (
    cameras.length === middle.cameras.length &&
    cameras.every(({ transform }, at) => isNear(transform, middle.cameras[at].transform)) &&
    instances.every(
      ({ id, mesh, transform }) =>
        middle.objects.get(id)?.shape.file.id === mesh && isNear(transform, objectMover(moments, id).valueAt(MIDDLE)),
    )
  );
}

/** Reads a model at as many times of the shutter as its motion needs: 4 for a straight move, and 18 at most. */
export async function readMotion(
  { still, choices, time, shutterSeconds }: MotionRequest,
  files: SourceFiles,
  tools: Pick<ImportContext, 'cache' | 'workers' | 'progress'>,
): Promise<ModelMotion> {
  const memory: ShapeMemory = { shapes: new Map(), splits: new Map() };
  let count = 0;
  async function momentAt(share: number): Promise<Moment> {
    tools.progress('Reading motion', count++ / (MOST_SEGMENTS + 2));
    let builder!: MomentBuilder;
    const { untextured } = await readModel(
      still.path,
      { ...choices, time: time + (share - MIDDLE) * shutterSeconds },
      files,
      { ...tools, progress: () => undefined },
      (context, library) => (builder = new MomentBuilder(context, library, memory)),
    );
    return builder.momentOf(untextured);
  }

  const report = new Report(basename(still.path));
  const moments = new Moments(await momentAt(MIDDLE));
  if (choices.time === undefined && choices.animation === undefined && !standsAsIn(still, moments)) {
    report.add('ignored', report.file, 'it stands as it was saved, so its animation blurs only once a time is chosen');
    const { meshes, instances, cameras } = still;
    return { meshes, instances, cameras, report: report.list() };
  }
  const motion = new MotionFit(still, moments);
  for (let known = 2, isFitted = false; !isFitted; known *= 2) {
    for (const share of [...keyShares(known), PROBE]) {
      if (!moments.shares.includes(share)) moments.add(share, await momentAt(share));
    }
    isFitted = motion.fit(known);
  }
  return { ...(await motion.apply(tools.cache, report)), report: report.list() };
}
