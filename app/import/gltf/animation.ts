import type { ModelContents } from '../../document/model';
import { quote } from '../wording';
import { animatedProperty } from './animated-properties';
import { valueAt, valueSize } from './keyframes';
import type { Reading } from './reading';
import type { GltfAnimation } from './schema';

const nameOf = (animation: GltfAnimation | null, index: number): string => animation?.name || `Animation ${index}`;

/** The first and last time of each sampler's input. The spec has the JSON state them, and some exporters do not. */
async function keySpans({ gltf, accessors }: Reading): Promise<(input: number) => number[]> {
  const inputs = new Set(gltf.animations.flatMap((animation) => animation?.samplers.map(({ input }) => input) ?? []));
  const spans = new Map<number, number[]>();
  await accessors.visit(
    [...inputs].filter((input) => !gltf.accessors[input].min || !gltf.accessors[input].max),
    (input) => [input],
    (input) => {
      const { values } = accessors.elements(input);
      spans.set(input, [values[0], values[values.length - 1]]);
    },
  );
  return (input) => spans.get(input) ?? [gltf.accessors[input].min ?? [], gltf.accessors[input].max ?? []].flat();
}

export async function listAnimations(reading: Reading): Promise<ModelContents['animations']> {
  const { report } = reading.context;
  const spanOf = await keySpans(reading);
  return reading.gltf.animations.map((animation, index) => {
    if (!animation) report.add('ignored', report.file, `animation ${index} is left out, since it is not valid glTF`);
    const times = Float64Array.from(animation?.samplers.flatMap(({ input }) => spanOf(input)) ?? [])
      .filter(Number.isFinite)
      .sort();
    return { name: nameOf(animation, index), start: times.at(0) ?? 0, end: times.at(-1) ?? 0 };
  });
}

/** Changes the parsed JSON to what the chosen animation makes of it at the chosen time. */
export async function applyAnimation({ gltf, accessors, context: { choices, report } }: Reading): Promise<void> {
  if (choices.time === undefined && choices.animation === undefined) return;
  const { time = -Infinity, animation: index = 0 } = choices;
  const animation = gltf.animations.at(index);
  if (!animation) return;
  await accessors.visit(
    animation.channels.map(({ target, sampler }) => ({ target, ...animation.samplers[sampler] })),
    ({ input, output }) => [input, output],
    ({ target: { node, path, extensions }, input, output, interpolation }) => {
      const pointer =
        extensions?.KHR_animation_pointer?.pointer ?? (node === undefined ? path : `/nodes/${node}/${path}`);
      const ignore = (why: string): void =>
        report.add('ignored', report.file, `animation ${quote(nameOf(animation, index))} ${why}`);
      const property = animatedProperty(gltf, pointer);
      if (!property) return ignore(`has no effect on ${quote(pointer)}`);
      const [times, values] = [input, output].map((accessor) => accessors.elements(accessor).values);
      const keyframes = { times, values, interpolation, isRotation: property.isRotation };
      const size = valueSize(keyframes);
      const fits = Number.isInteger(size) && size === (property.size ?? size);
      const value = fits ? valueAt(keyframes, time) : null;
      if (value?.every(Number.isFinite)) property.set(value);
      else ignore(`has faulty keys for ${quote(pointer)}, which stays as it was saved`);
    },
  );
}
