import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { reasonOf } from '../import-error';
import { load, type Bytes } from './buffers';
import type { MeshoptLayout } from './schema/data';

export interface MeshoptJob extends MeshoptLayout {
  data: Bytes;
}

/** Decodes one compressed buffer view. */
export async function decodeMeshopt({ data, count, byteStride, mode, filter }: MeshoptJob): Promise<Uint8Array> {
  await MeshoptDecoder.ready;
  const source = load(data);
  const decoded = new Uint8Array(count * byteStride);
  try {
    MeshoptDecoder.decodeGltfBuffer(decoded, count, byteStride, source, mode, filter);
  } catch (cause) {
    throw new Error(`its mesh data is damaged (meshopt: ${reasonOf(cause)})`, { cause });
  }
  return decoded;
}
