import { LIMITS, checkLimit } from '../limits';
import { COMPONENT_BYTES, ELEMENT_SIZES, type Gltf } from './schema';

function checkFits(what: string, end: number, holder: string, size: number): void {
  if (end <= size) return;
  const [needed, held] = [end, size].map((bytes) => bytes.toLocaleString('en'));
  throw new Error(`${what} needs ${needed} bytes of ${holder}, which has only ${held}`);
}

/** Where a buffer view's bytes really lie: a compressed view has a range of its own. */
export const storedRange = (view: Gltf['bufferViews'][number]) => view.extensions?.EXT_meshopt_compression ?? view;

/** Refuses a file whose views or accessors promise more than it holds, before anything is allocated for them. */
export function checkDataRanges(gltf: Gltf): void {
  const viewSizes = gltf.bufferViews.map((view, index) => {
    const { buffer, byteOffset, byteLength } = storedRange(view);
    checkFits(`buffer view ${index}`, byteOffset + byteLength, `buffer ${buffer}`, gltf.buffers[buffer].byteLength);
    const compressed = view.extensions?.EXT_meshopt_compression;
    const size = compressed ? compressed.count * compressed.byteStride : byteLength;
    checkLimit(size, LIMITS.fileBytes, `bytes in buffer view ${index}`);
    return size;
  });

  let decodedBytes = 0;
  gltf.accessors.forEach(({ bufferView, byteOffset, componentType, type, count, sparse }, index) => {
    const check = (view: number, offset: number, items: number, itemBytes: number): void => {
      const end = offset + (items - 1) * (gltf.bufferViews[view].byteStride ?? itemBytes) + itemBytes;
      checkFits(`accessor ${index}`, end, `buffer view ${view}`, viewSizes[view]);
    };
    const elementBytes = COMPONENT_BYTES[componentType] * ELEMENT_SIZES[type];
    if (bufferView !== undefined) check(bufferView, byteOffset, count, elementBytes);
    checkLimit(count, type === 'SCALAR' ? 3 * LIMITS.meshTriangles : LIMITS.meshVertices, `items in accessor ${index}`);
    decodedBytes += count * elementBytes;
    if (!sparse) return;
    const { indices, values } = sparse;
    check(indices.bufferView, indices.byteOffset, sparse.count, COMPONENT_BYTES[indices.componentType]);
    check(values.bufferView, values.byteOffset, sparse.count, elementBytes);
  });
  checkLimit(decodedBytes, LIMITS.geometryBytes, 'bytes of geometry');
}
