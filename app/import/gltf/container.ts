import { reasonOf } from '../import-error';
import { LIMITS, checkLimit } from '../limits';

const GLB_MAGIC = Buffer.from('glTF');
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;

export interface Container {
  json: unknown;
  /** A GLB's own buffer. */
  binary: Uint8Array | null;
}

export function cutShort(promiser: string, promised: number, held: number): Error {
  const [wanted, found] = [promised, held].map((bytes) => bytes.toLocaleString('en'));
  return new Error(`it is cut short: ${promiser} promises ${wanted} bytes, and there are only ${found}`);
}

function parseJson(bytes: Uint8Array): unknown {
  checkLimit(bytes.length, LIMITS.jsonBytes, 'bytes of JSON');
  const text = new TextDecoder().decode(bytes).trim();
  if (text.startsWith('<')) throw new Error('it is a web page or XML, not glTF; download the raw file instead');
  if (!text.startsWith('{')) throw new Error('it is neither a GLB file nor glTF JSON in UTF-8');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const fault = text.endsWith('}') ? 'is not valid' : 'is cut short';
    throw new Error(`its JSON ${fault} (${reasonOf(cause).replace(/\s+/g, ' ')})`, { cause });
  }
}

function readGlb(bytes: Uint8Array): Container {
  if (bytes.length < HEADER_BYTES) throw cutShort('the GLB format', HEADER_BYTES, bytes.length);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const version = view.getUint32(4, true);
  if (version !== 2) throw new Error(`it is GLB version ${version}, and only version 2 is read`);
  const length = view.getUint32(8, true);
  if (length > bytes.length) throw cutShort('its header', length, bytes.length);

  const chunks = new Map<number, Uint8Array>();
  for (let start = HEADER_BYTES + CHUNK_HEADER_BYTES; start <= length && chunks.size < 2;) {
    const size = view.getUint32(start - CHUNK_HEADER_BYTES, true);
    if (size > length - start) throw cutShort('a chunk', size, length - start);
    chunks.set(view.getUint32(start - 4, true), bytes.subarray(start, start + size));
    start += size + CHUNK_HEADER_BYTES;
  }
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw new Error('it is a GLB file with no JSON chunk');
  return { json: parseJson(json), binary: chunks.get(BINARY_CHUNK) ?? null };
}

/** Tells GLB from JSON by content. */
export function readContainer(bytes: Uint8Array): Container {
  return GLB_MAGIC.equals(bytes.subarray(0, 4)) ? readGlb(bytes) : { json: parseJson(bytes), binary: null };
}
