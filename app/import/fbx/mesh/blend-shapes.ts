import { Fields, asText } from '../records/record';
import type { Reading } from '../reading';
import { linked, type FbxObject, type ObjectBody } from '../scene/fbx-document';

export interface WeightedShape {
  shape: Fields;
  weight: number;
  /** Blender's, for each vertex of the shape: how much of its offset counts. */
  vertexPercents?: Float64Array;
}

/**
 * The weight of each shape of a channel that stands at `percent`, given the percentages at which each is whole.
 * It blends the two that lie around it, with the plain mesh at 0, and carries on past the outermost.
 */
export function shapeWeights(percent: number, fullPercents: number[]): number[] {
  const stops = [0, ...fullPercents].sort((a, b) => a - b);
  const above = stops.findIndex((stop, index) => index > 0 && stop >= percent);
  const [low, high] = above < 0 ? stops.slice(-2) : stops.slice(above - 1);
  const fraction = (percent - low) / (high - low) || 0;
  return fullPercents.map((stop) => (stop === high ? fraction : stop === low ? 1 - fraction : 0));
}

async function channelShapes({ document, pose }: Reading, channel: FbxObject): Promise<WeightedShape[]> {
  const { fields, properties } = await pose.open(channel);
  const percent = properties.number('DeformPercent') ?? fields.number('DeformPercent') ?? 0;
  if (percent === 0) return [];
  const shapes = linked(channel, 'Geometry');
  const stated = await fields.numbers('FullWeights', Float64Array);
  if (document.isFromBlender) {
    return shapes.map(({ record }) => ({ shape: Fields.of(record), weight: percent / 100, vertexPercents: stated }));
  }
  const fullPercents = shapes.map((_, index) => stated[index] || 100);
  return shapeWeights(percent, fullPercents).flatMap((weight, index) =>
    weight === 0 ? [] : { shape: Fields.of(shapes[index].record), weight },
  );
}

/** The shapes that count in the pose. Up to version 7.1 they lie inside the mesh, each with a property of its name. */
export async function activeShapes(reading: Reading, geometry: FbxObject, body: ObjectBody): Promise<WeightedShape[]> {
  const shapes = body.fields.all('Shape').flatMap((record) => {
    const percent = body.properties.number(asText(record.values[0]));
    return percent ? { shape: Fields.of(record), weight: percent / 100 } : [];
  });
  for (const deformer of new Set(linked(geometry, 'Deformer'))) {
    if (deformer.type !== 'BlendShape') continue;
    for (const channel of new Set(linked(deformer, 'Deformer'))) {
      for (const shape of await channelShapes(reading, channel)) shapes.push(shape);
    }
  }
  return shapes;
}

export async function addShape(
  positions: Float64Array,
  { shape, weight, vertexPercents }: WeightedShape,
): Promise<void> {
  const vertices = await shape.numbers('Indexes', Uint32Array);
  const offsets = await shape.numbers('Vertices', Float64Array);
  const count = Math.min(vertices.length, Math.floor(offsets.length / 3));
  for (let i = 0; i < count; i++) {
    const share = (weight * (vertexPercents?.[i] ?? 100)) / 100;
    for (let axis = 0; axis < 3; axis++) positions[vertices[i] * 3 + axis] += share * offsets[i * 3 + axis];
  }
}
