import { unescape } from 'node:querystring';
import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import type { ImportContext } from '../import-context';
import { reasonOf } from '../import-error';
import { quote } from '../wording';
import { checkFits } from './data-ranges';
import type { Gltf, GltfView } from './schema';

/** Bytes that are still on disk, or that had to be decoded. */
export type Bytes = FileRange | Uint8Array;

/** Where a buffer view's bytes are, as they are stored. It refuses a view that runs past its buffer. */
export type ViewFinder = (view: number) => Bytes;

/** A compressed view has a range of its own. */
const storedRange = (view: GltfView) => view.meshopt ?? view;

export const isDataUri = (uri: string): boolean => /^data:[^,]*;base64,/i.test(uri);

export const decodeDataUri = (uri: string): Uint8Array => Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');

const sizeOf = (bytes: Bytes): number => (bytes instanceof Uint8Array ? bytes.length : bytes.size);

export function partOf(bytes: Bytes, offset: number, size: number): Bytes {
  return bytes instanceof Uint8Array ? bytes.subarray(offset, offset + size) : subRange(bytes, offset, size);
}

/** In a buffer of their own, which is aligned. */
export const load = (bytes: Bytes): Uint8Array =>
  bytes instanceof Uint8Array ? new Uint8Array(bytes) : readRange(bytes);

/** Fit to post to a worker, which would otherwise be sent all the memory that lies around them. */
export const portable = (bytes: Bytes): Bytes => (bytes instanceof Uint8Array ? load(bytes) : bytes);

/** Finds each buffer and checks its size. One that no view reads, as the fallback of compressed views, may be absent. */
export async function openBuffers(
  gltf: Gltf,
  model: { path: string; binary: FileRange | null },
  { sideFiles, report }: ImportContext,
): Promise<ViewFinder> {
  const open = async (index: number): Promise<Bytes> => {
    const { uri } = gltf.buffers[index];
    if (uri) return isDataUri(uri) ? decodeDataUri(uri) : (await sideFiles.open(uri, model.path)).range;
    if (index === 0 && model.binary) return model.binary;
    throw new Error('the model holds no data for it');
  };
  const buffers: Bytes[] = [];
  for (const index of new Set(gltf.bufferViews.map((view) => storedRange(view).buffer))) {
    const { uri, byteLength } = gltf.buffers[index];
    try {
      buffers[index] = await open(index);
      const size = sizeOf(buffers[index]);
      if (size < byteLength) throw cutShort('the model', byteLength, size);
    } catch (cause) {
      const name = uri && !isDataUri(uri) ? quote(unescape(uri)) : index;
      throw new Error(`buffer ${name} cannot be read: ${reasonOf(cause)}`, { cause });
    }
  }
  return (view) => {
    const { buffer, byteOffset, byteLength } = storedRange(gltf.bufferViews[view]);
    checkFits(`buffer view ${view}`, byteOffset + byteLength, `buffer ${buffer}`, sizeOf(buffers[buffer]));
    if (byteOffset + byteLength > gltf.buffers[buffer].byteLength) {
      report.add('repaired', report.file, `buffer ${buffer} is read past the length that the model gives it`);
    }
    return partOf(buffers[buffer], byteOffset, byteLength);
  };
}
