// What a render saves: the names that --aov and --layers take, and when it denoises.
import { InvalidArgumentError } from 'commander';
import type { FilmOutput } from '../../document/display';
import { fileExtension } from '../../document/file-kinds';
import { EXR_LAYERS, type ExrLayer } from '../../engine/exr-layers';
import type { RenderFlags } from './flags';

export type Aov = ExrLayer | 'traversalCost';

const flagName = (name: Aov): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const byFlagName = <Name extends Aov>(names: Name[]) => new Map(names.map((name) => [flagName(name), name]));

export const AOVS = byFlagName<Aov>([...EXR_LAYERS, 'traversalCost']);
const LAYERS = byFlagName(EXR_LAYERS);

/** What the film holds for a value of --aov. Samples are counted in the lit image. */
export function filmOutput(flag: string | undefined): FilmOutput {
  const aov = AOVS.get(flag ?? '');
  return aov === undefined || aov === 'sampleCount' ? 'beauty' : aov;
}

export function parseLayers(text: string, earlier: ExrLayer[] = []): ExrLayer[] {
  const layers = text.split(',').flatMap((name) => (name === 'all' ? EXR_LAYERS : [LAYERS.get(name.trim())]));
  if (layers.every((layer) => layer !== undefined)) return [...earlier, ...layers];
  throw new InvalidArgumentError(`Give "all", or some of ${[...LAYERS.keys()].join(', ')}, with commas between.`);
}

export const showsSampleCounts = (flag: string | undefined): boolean => AOVS.get(flag ?? '') === 'sampleCount';

/** `pictures` are PNG and JPEG files. */
export const DENOISINGS = ['always', 'pictures', 'never'] as const;
type Denoising = (typeof DENOISINGS)[number];

export function denoisingOf({
  denoise,
  aov,
  reference,
}: Pick<RenderFlags, 'denoise' | 'aov' | 'reference'>): Denoising {
  if (denoise !== undefined) return denoise ? 'always' : 'never';
  return aov || reference ? 'never' : 'pictures';
}

export const isDenoised = (denoising: Denoising, path: string): boolean =>
  denoising === 'always' || (denoising === 'pictures' && fileExtension(path) !== 'exr');
