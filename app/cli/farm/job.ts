// What the parts of one image must agree on. It holds no path, device or budget.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { version } from '../../../package.json';
import { FILM_OUTPUTS, VIEW_TRANSFORMS } from '../../document/display';
import { SETTING_RANGES } from '../../document/document';
import { digest, keyParts } from '../../engine/checkpoint-key';
import { mostGuideSamples } from '../../engine/denoise-guides';
import { EXR_LAYERS } from '../../engine/exr-layers';
import { samplesFor, type Output } from '../../engine/film-passes';
import { MAX_FRAME_SIDE } from '../../protocol/frames';
import type { Range } from '../options/range-options';
import { contentId } from '../render/content-id';
import type { RenderFlags } from '../render/flags';
import { DENOISINGS, denoisingOf } from '../render/outputs';
import type { TracedImage } from '../render/save';

const vec3 = z.tuple([z.number(), z.number(), z.number()]);
const side = z.int().min(1).max(MAX_FRAME_SIDE);
const samples = z.int().min(1).max(SETTING_RANGES.sampleLimit.max);

export const jobSchema = z.object({
  release: z.string(),
  width: side,
  height: side,
  spp: samples,
  seed: z.int(),
  bounces: z.int(),
  reference: z.boolean(),
  aov: z.string().optional(),
  output: z.enum(FILM_OUTPUTS),
  layers: z.array(z.enum(EXR_LAYERS)),
  denoising: z.enum(DENOISINGS),
  guideSamples: samples,
  /** As given, and not as metered. */
  exposure: z.number().optional(),
  display: z.object({
    viewTransform: z.enum(VIEW_TRANSFORMS).optional(),
    whiteBalance: z.object({ kelvin: z.number(), tint: z.number() }).optional(),
    backdrop: vec3.optional(),
  }),
  frame: z.int().min(0).optional(),
  /** These two bear on how depth is shown and on denoising. */
  camera: z.looseObject({ position: vec3, target: vec3, up: vec3, fovDegrees: z.number() }),
  ground: z.object({ height: z.number(), reflection: z.number(), roughness: z.number() }).optional(),
  digests: z.object({ scene: z.string(), environment: z.string(), view: z.string() }),
});

export type Job = z.infer<typeof jobSchema>;

/** `lists` are the names that its ids stand for. */
export function jobOf({ shot, display }: TracedImage, lists: unknown, flags: RenderFlags): Job {
  const { scene, environment, view } = shot;
  const { width, height, seed, bounces, reference, output, camera, ground } = view;
  const { spp, aov, exposure, frame } = flags;
  const [sceneKey, environmentKey, viewKey] = keyParts(scene, environment, view, contentId);
  return jobSchema.parse({
    ...{
      release: version,
      width,
      height,
      spp,
      seed,
      bounces,
      reference,
      aov,
      output,
      exposure,
      display,
      camera,
      ground,
    },
    layers: EXR_LAYERS.filter((layer) => flags.layers?.includes(layer)),
    denoising: denoisingOf(flags),
    guideSamples: Math.min(spp, mostGuideSamples(scene, view)),
    frame: frame?.number,
    digests: { scene: digest([sceneKey, lists]), environment: digest(environmentKey), view: digest(viewKey) },
  });
}

/** The films that the image takes, its own first, and how many samples of each fall in `range`. */
export function passesOf(job: Job, { first, last }: Range): Map<Output, number> {
  const layers = job.layers.filter((layer) => layer !== 'sampleCount');
  const guides = job.denoising === 'never' ? [] : (['albedoGuide', 'normalGuide'] as const);
  const totals: [Output, number][] = [
    [job.output, job.spp],
    ...layers.map((layer): [Output, number] => [layer, samplesFor(layer, job.spp)]),
    ...guides.map((guide): [Output, number] => [guide, job.guideSamples]),
  ];
  const shares = totals.map(([output, total]) => [output, Math.min(total, last + 1) - first] as const);
  return new Map(shares.filter(([, count]) => count > 0));
}

type Comparison = (job: Job, other: Job) => string | false;

const shown =
  (name: string, valueOf: (job: Job) => string | number): Comparison =>
  (job, other) =>
    valueOf(job) !== valueOf(other) && `its ${name} is ${valueOf(job)}, not ${valueOf(other)}`;

const differing =
  (words: string, valueOf: (job: Job) => unknown): Comparison =>
  (job, other) =>
    !isDeepStrictEqual(valueOf(job), valueOf(other)) && words;

const DENOISE_FLAGS = { always: '--denoise', never: '--no-denoise', pictures: 'the default' };

/** What all frames of a sequence share. */
const SETTINGS: Comparison[] = [
  shown('release of Tessera', ({ release }) => release),
  shown('size', ({ width, height }) => `${width}x${height}`),
  shown('--spp', ({ spp }) => spp),
  shown('--seed', ({ seed }) => seed),
  shown('--bounces', ({ bounces }) => bounces),
  shown('--reference', ({ reference }) => (reference ? 'on' : 'off')),
  shown('--aov', ({ aov }) => aov ?? 'none'),
  differing('its --layers differ', ({ layers }) => layers),
  shown('denoising', ({ denoising }) => DENOISE_FLAGS[denoising]),
  shown('--exposure', ({ exposure }) => exposure ?? 'metered'),
  differing("its view transform, white balance or backdrop's colour differs", ({ display }) => display),
];

const CONTENT: Comparison[] = [
  shown('frame', ({ frame }) => frame ?? 'a still'),
  differing("its scene's geometry, materials, lights or motion differ", ({ digests }) => digests.scene),
  differing('its environment differs', ({ digests }) => digests.environment),
  differing('its camera differs', ({ camera }) => camera),
  differing("its backdrop, ground, fog, filter, clamp or camera's motion differs", (job) => job),
];

const firstDifference = (comparisons: Comparison[], job: Job, other: Job): string | undefined =>
  comparisons.map((compare) => compare(job, other)).find((words) => words !== false);

export const jobDifference = (job: Job, other: Job): string | undefined =>
  firstDifference([...SETTINGS, ...CONTENT], job, other);

export const sequenceDifference = (job: Job, other: Job): string | undefined => firstDifference(SETTINGS, job, other);
