import { consecutive, faceOfEachCorner } from '../../mesh/corners';
import { NONE, type Channel } from '../../mesh/polygon-mesh';
import { quote } from '../../wording';
import { Fields, asNumber } from '../records/record';
import type { Faces } from './faces';

export const ATTRIBUTES = {
  normals: { values: 'Normals', indices: 'NormalsIndex', size: 3, label: 'normals' },
  uvs: { values: 'UV', indices: 'UVIndex', size: 2, label: 'UVs' },
  colors: { values: 'Colors', indices: 'ColorIndex', size: 4, label: 'vertex colours' },
};

/** A mesh's elements of one sort, such as its UV sets, by their numbers. */
export function layerElements(geometry: Fields, name: string): Fields[] {
  return geometry
    .all(name)
    .sort((a, b) => (asNumber(a.values[0]) ?? 0) - (asNumber(b.values[0]) ?? 0))
    .map((record) => Fields.of(record));
}

export const mappingOf = (element: Fields): string => element.text('MappingInformationType');

/** For each corner, which of an element's `count` entries is its own. */
function entryOfEachCorner(mapping: string, count: number, faces: Faces): Uint32Array | null {
  const cornerCount = faces.corners.length;
  // Some old exporters say ByPolygon for this.
  if (mapping === 'ByPolygonVertex' || (mapping === 'ByPolygon' && count === cornerCount))
    return consecutive(cornerCount);
  if (['ByVertice', 'ByVertex', 'ByControlPoint'].includes(mapping)) return faces.corners;
  if (mapping === 'ByPolygon') return faceOfEachCorner(cornerCount, faces.sizes);
  return mapping === 'AllSame' ? new Uint32Array(cornerCount) : null;
}

export async function readChannel(
  element: Fields | undefined,
  attribute: (typeof ATTRIBUTES)[keyof typeof ATTRIBUTES],
  faces: Faces,
  ignore: (text: string) => void,
): Promise<Required<Channel> | undefined> {
  if (!element || element.lengthOf(attribute.values) < attribute.size) return undefined;
  const [values, indices] = await Promise.all([
    element.numbers(attribute.values, Float32Array),
    element.text('ReferenceInformationType') === 'Direct' ? null : element.numbers(attribute.indices, Uint32Array),
  ]);
  const mapping = mappingOf(element);
  if (mapping === 'ByPolygonVertex' && indices?.length === faces.corners.length) return { values, indices };
  const entries = entryOfEachCorner(mapping, indices?.length || values.length / attribute.size, faces);
  if (!entries) {
    ignore(`its ${attribute.label} are ignored, since their mapping, ${quote(mapping)}, is not known`);
    return undefined;
  }
  return { values, indices: indices?.length ? entries.map((entry) => indices[entry] ?? NONE) : entries };
}

/** One whole number for each face, such as its material. Faces past the end of the list take its last. */
export async function readFaceNumbers(element: Fields, name: string, faceCount: number): Promise<Uint32Array> {
  const numbers = await element.numbers(name, Uint32Array);
  if (mappingOf(element) === 'AllSame') return new Uint32Array(faceCount).fill(numbers.at(0) ?? 0);
  if (numbers.length >= faceCount) return numbers.subarray(0, faceCount);
  const padded = new Uint32Array(faceCount).fill(numbers.at(-1) ?? 0);
  padded.set(numbers);
  return padded;
}
