import { counted } from '../../../document/counted';
import { consecutive, faceOfEachCorner } from '../../mesh/corners';
import { gather } from '../../mesh/mesh-part';
import { NONE, type Channel } from '../../mesh/polygon-mesh';
import type { Report } from '../../report';
import { quote } from '../../wording';
import type { Prim } from '../compose/prim';
import { asIndices, type Surface } from './surface';

/** These are no primvars, but have an interpolation as those do. */
const BUILT_IN = ['normals', 'widths'];

export const interpolationOf = (prim: Prim, attribute: string): string =>
  String(prim.metadata(attribute, 'interpolation') ?? (BUILT_IN.includes(attribute) ? 'vertex' : 'constant'));

/** The prim that gives `prim` a primvar: itself, or an ancestor on which the primvar is constant. */
export function primvarOwner(prim: Prim, attribute: string): Prim | undefined {
  const owner = prim.closest((candidate) => candidate.has(attribute));
  return owner && (owner === prim || interpolationOf(owner, attribute) === 'constant') ? owner : undefined;
}

/** Keeps the first `size` of each item's numbers. Those that it lacks are 1, as a colour's alpha is. */
function resized(values: ArrayLike<number>, width: number, size: number): Float32Array {
  if (width === size && values instanceof Float32Array) return values;
  const result = new Float32Array(Math.floor(values.length / width) * size);
  for (let i = 0; i < result.length; i++)
    result[i] = i % size < width ? values[Math.floor(i / size) * width + (i % size)] : 1;
  return result;
}

/** A primvar or a built-in attribute as it is written, with `size` numbers to an item. */
export function readItems(
  prim: Prim,
  attribute: string,
  size: number,
): (Channel & { interpolation: string }) | undefined {
  const owner = BUILT_IN.includes(attribute) ? prim : primvarOwner(prim, attribute);
  const numbers = owner?.numbers(attribute);
  if (!owner || !numbers?.length) return undefined;
  const values = resized(numbers, Number(/[234]/.exec(owner.typeOf(attribute) ?? '')?.[0] ?? 1), size);
  const written = owner.numbers(`${attribute}:indices`);
  const indices = written?.length ? asIndices(written) : undefined;
  return { values, indices, interpolation: interpolationOf(owner, attribute) };
}

/** The same for a mesh's corners. One that does not fit the faces is reported. */
export function readChannel(
  prim: Prim,
  attribute: string,
  size: number,
  surface: Surface,
  report: Report,
): Channel | undefined {
  const found = readItems(prim, attribute, size);
  if (!found) return undefined;
  const { values, indices, interpolation } = found;
  const count = indices?.length ?? values.length / size;

  const { corners, faceSizes, positions } = surface;
  const through = (items: Uint32Array): Channel => ({ values, indices: indices ? gather(indices, 1, items) : items });
  if (interpolation === 'constant') return through(new Uint32Array(corners.length));
  if (interpolation === 'uniform' && count >= faceSizes.length)
    return through(faceOfEachCorner(corners.length, faceSizes));
  if (interpolation === 'faceVarying' && count >= corners.length) {
    return { values, indices: indices?.subarray(0, corners.length) ?? consecutive(corners.length) };
  }
  if (['vertex', 'varying'].includes(interpolation) && 3 * count >= positions.length) {
    return indices ? through(corners) : { values };
  }
  const text = `its ${quote(attribute)} is left out, with ${counted(count, 'value')} for the interpolation ${quote(interpolation)}`;
  report.add('ignored', prim.subject('mesh'), text);
  return undefined;
}

/** One channel in which each face reads that of its own material, or none. */
export function joinChannels(
  channels: (Channel | undefined)[],
  size: number,
  surface: Surface,
  faceMaterials: Uint16Array | undefined,
): Channel | undefined {
  if (!faceMaterials || channels.every((channel) => channel === channels[0])) return channels[0];
  const firstItems = new Map<Channel, number>();
  let items = 0;
  for (const channel of channels) {
    if (!channel || firstItems.has(channel)) continue;
    firstItems.set(channel, items);
    items += channel.values.length / size;
  }
  const values = new Float32Array(items * size);
  for (const [channel, first] of firstItems) values.set(channel.values, first * size);
  const indices = faceOfEachCorner(surface.corners.length, surface.faceSizes).map((face, corner) => {
    const channel = channels[faceMaterials[face]];
    const item = (channel?.indices ?? surface.corners)[corner];
    return channel && item * size < channel.values.length ? (firstItems.get(channel) ?? 0) + item : NONE;
  });
  return { values, indices };
}
