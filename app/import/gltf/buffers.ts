import { unescape } from 'node:querystring';
import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import type { SideFiles } from '../files/side-files';
import { reasonOf } from '../import-error';
import { quote } from '../wording';
import type { Gltf, GltfView } from './schema';

/** Bytes that are still on disk, or that had to be decoded. */
export type Bytes = FileRange | Uint8Array;

/** Where a buffer view's bytes are, as they are stored. */
export type ViewFinder = (view: number) => Bytes;

/** A compressed view has a range of its own. */
const storedRange = (view: GltfView) => view.meshopt ?? view;

export const isDataUri = (uri: string): boolean => /^data:[^,]*;base64,/i.test(uri);

export const decodeDataUri = (uri: string): Uint8Array => Buffer.from(uri.slice(uri.indexOf(',') + 1), 'base64');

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
  sideFiles: SideFiles,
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
      const bytes = (buffers[index] = await open(index));
      const size = bytes instanceof Uint8Array ? bytes.length : bytes.size;
      if (size < byteLength) throw cutShort('the model', byteLength, size);
    } catch (cause) {
      const name = uri && !isDataUri(uri) ? quote(unescape(uri)) : index;
      throw new Error(`buffer ${name} cannot be read: ${reasonOf(cause)}`, { cause });
    }
  }
  return (view) => {
    const { buffer, byteOffset, byteLength } = storedRange(gltf.bufferViews[view]);
    return partOf(buffers[buffer], byteOffset, byteLength);
  };
}
