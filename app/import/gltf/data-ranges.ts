import { LIMITS, checkLimit } from '../limits';
import { ELEMENT_SIZES, componentBytes } from './components';
import type { Gltf, GltfView } from './schema';

/** meshopt's best case is two bits for 256 bytes. */
const BEST_MESHOPT_RATIO = 1024;

export function checkFits(what: string, end: number, holder: string, size: number): void {
  if (end <= size) return;
  const [needed, held] = [end, size].map((bytes) => bytes.toLocaleString('en'));
  throw new Error(`${what} needs ${needed} bytes of ${holder}, which has only ${held}`);
}

/** The size of a view once decoded. Only a compressed one is ever held whole. */
function checkedViewSize(view: GltfView, index: number): number {
  if (!view.meshopt) return view.byteLength;
  const { count, byteStride, byteLength } = view.meshopt;
  const size = count * byteStride;
  checkFits(`buffer view ${index}`, Math.ceil(size / BEST_MESHOPT_RATIO), 'its compressed data', byteLength);
  checkLimit(size + byteLength, LIMITS.bufferBytes, `bytes in buffer view ${index}`);
  return size;
}

/** Refuses a file whose accessors promise more than their views hold, before anything is allocated for them. */
export function checkDataRanges(gltf: Gltf): void {
  const viewSizes = gltf.bufferViews.map(checkedViewSize);
  let decodedBytes = 0;
  gltf.accessors.forEach(({ bufferView, byteOffset, componentType, type, count, sparse }, index) => {
    const check = (view: number, offset: number, items: number, itemBytes: number): void => {
      const end = offset + (items - 1) * (gltf.bufferViews[view].byteStride ?? itemBytes) + itemBytes;
      checkFits(`accessor ${index}`, end, `buffer view ${view}`, viewSizes[view]);
    };
    const elementBytes = componentBytes(componentType) * ELEMENT_SIZES[type];
    if (bufferView !== undefined) check(bufferView, byteOffset, count, elementBytes);
    checkLimit(count, type === 'SCALAR' ? 3 * LIMITS.meshTriangles : LIMITS.meshVertices, `items in accessor ${index}`);
    const floatBytes = count * ELEMENT_SIZES[type] * Float32Array.BYTES_PER_ELEMENT;
    checkLimit(floatBytes, LIMITS.bufferBytes, `bytes in accessor ${index}`);
    decodedBytes += count * elementBytes;
    if (!sparse) return;
    const { indices, values } = sparse;
    check(indices.bufferView, indices.byteOffset, sparse.count, componentBytes(indices.componentType));
    check(values.bufferView, values.byteOffset, sparse.count, elementBytes);
    checkLimit(sparse.count, count, `sparse values in accessor ${index}`);
  });
  checkLimit(decodedBytes, LIMITS.geometryBytes, 'bytes of geometry');
}
