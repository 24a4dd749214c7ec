import type { ReadChoices } from '../../document/model';
import { cachePathsOf } from '../../document/scene';
import type { ImportContext } from '../import-context';
import type { ImportedModel } from '../imported-model';
import type { PendingModel } from '../read-model';
import type { ModelMotion } from './read-motion';
import { RereadFiles } from './reread-files';

/** The model with what its animation does while the shutter is open. Its bounds stay those of the frame's own time. */
export async function withMotion(
  pending: PendingModel,
  choices: ReadChoices,
  shutterSeconds: number,
  tools: Pick<ImportContext, 'cache' | 'workers' | 'progress'>,
): Promise<PendingModel> {
  const { cache } = tools;
  const still = pending.untextured;
  const clip = still.description.animations.at(choices.animation ?? 0);
  if (!clip) return pending;

  async function read(key: string, time: number): Promise<ModelMotion> {
    const files = new RereadFiles(() => cache.scratchFile());
    const { readMotion } = await import('./read-motion');
    const motion = await readMotion({ still, choices, time, shutterSeconds }, files, tools);
    const cached = cachePathsOf({ ...motion, textures: [] }).map((file) => ({ file }));
    cache.remember(key, files.stamps(), motion, cached);
    return motion;
  }

  const key = JSON.stringify([still.path, choices, shutterSeconds]);
  const motion = cache.recall<ModelMotion>(key) ?? (await read(key, choices.time ?? clip.start));
  const moving = (model: ImportedModel): ImportedModel => ({
    ...{ ...model, ...motion },
    report: [...model.report, ...motion.report],
  });
  return {
    untextured: moving(still),
    loadTextures: async (onProgress) => moving(await pending.loadTextures(onProgress)),
  };
}
