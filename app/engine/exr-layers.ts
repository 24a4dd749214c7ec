// The layers that an EXR can hold beside its picture.
import type { Display } from '../document/display';
import type { Scene } from '../document/scene';
import type { NativeTracer, View } from './addon';
import type { ExrExtras } from './exr-encoder';
import { filmOf, tracePass, type PassRequest, type Steps } from './film-passes';
import { addBackdrop } from './image-output';

const inLayer = (layer: string, letters: string): string[] => [...letters].map((letter) => `${layer}.${letter}`);

/** The names for the film's red, green and blue. Programs look for depth in Z, and show a lone Y as grey. */
const CHANNELS = {
  emission: inLayer('emission', 'RGB'),
  direct: inLayer('direct', 'RGB'),
  indirect: inLayer('indirect', 'RGB'),
  basecolor: inLayer('basecolor', 'RGB'),
  normal: inLayer('normal', 'XYZ'),
  depth: ['Z'],
  roughness: ['roughness.Y'],
  metalness: ['metalness.Y'],
  uv: inLayer('uv', 'UV'),
  objectId: ['objectId.Y'],
  materialId: ['materialId.Y'],
  sampleCount: ['sampleCount.Y'],
};

export type ExrLayer = keyof typeof CHANNELS;
export const EXR_LAYERS = Object.keys(CHANNELS) as ExrLayer[];

export type NamedScene = Pick<Scene, 'instances' | 'materials'>;
type Channels = NonNullable<ExrExtras['channels']>;

/** The order in which the tracer numbers them: that of their ids' UTF-8 bytes. */
export function inTracerOrder<T extends { id: string }>(items: T[]): T[] {
  const keyed = items.map((item) => ({ item, bytes: Buffer.from(item.id).toString('latin1') }));
  return keyed.sort((a, b) => (a.bytes < b.bytes ? -1 : 1)).map(({ item }) => item);
}

/** For the ids among `outputs`. The first name of a list is that of id 1. */
export function idLists(scene: NamedScene | null, outputs: (ExrLayer | View['output'])[]): ExrExtras['lists'] {
  if (!scene) return {};
  return {
    ...(outputs.includes('objectId') && { objectNames: inTracerOrder(scene.instances).map(({ id }) => id) }),
    ...(outputs.includes('materialId') && {
      materialNames: inTracerOrder(scene.materials).map(({ id, name }) => name || id),
    }),
  };
}

export function sampleCountsOf(tracer: NativeTracer, { width, height }: View): Float32Array {
  const counts = new Float32Array(width * height);
  tracer.readSampleCounts(counts);
  return counts;
}

function channelOf(film: Float32Array, place: number): Float32Array {
  const values = new Float32Array(film.length / 4);
  for (let pixel = 0; pixel < values.length; pixel++) values[pixel] = film[4 * pixel + place];
  return values;
}

/** The tracer must hold the film of `view`, which this replaces. */
export function* traceLayers(
  tracer: NativeTracer,
  view: View,
  layers: ExrLayer[],
  request: PassRequest & { display: Display },
): Steps<Channels> {
  const channels: Channels = {};
  if (layers.includes('sampleCount')) channels[CHANNELS.sampleCount[0]] = sampleCountsOf(tracer, view);
  for (const layer of new Set(layers)) {
    if (layer === 'sampleCount') continue;
    yield* tracePass(tracer, view, layer, request);
    const film = addBackdrop(filmOf(tracer, view), layer, request.display);
    for (const [place, name] of CHANNELS[layer].entries()) channels[name] = channelOf(film, place);
  }
  return channels;
}
