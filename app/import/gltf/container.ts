import { cutShort, readRange, subRange, type FileRange } from '../files/file-range';
import { reasonOf } from '../import-error';
import { LIMITS, checkLimit } from '../limits';
import { writtenSize } from '../text/zero-tail';
import { BINARY_CHUNK, CHUNK_HEADER_BYTES, GLB_MAGIC, HEADER_BYTES, JSON_CHUNK } from './glb-layout';

/** In version 1 the JSON has this type, and all that follows it is the buffer. */
const VERSION_1_JSON = 0;

export interface Container {
  json: unknown;
  /** A GLB's own buffer. */
  binary: FileRange | null;
}

/** `version` is as a message shows it. */
export function wrongVersion(version: string): Error {
  return new Error(`it is ${version}, and only versions 1 and 2 are read; export it again as glTF 2.0`);
}

/** Whether the parser met nothing wrong before the text ran out. */
function ranOut(reason: string, text: string): boolean {
  return reason.startsWith('Unexpected end') || Number(/JSON at position (\d+)/.exec(reason)?.[1]) >= text.length;
}

function parseJson(range: FileRange): unknown {
  checkLimit(range.size, LIMITS.jsonBytes, 'bytes of JSON');
  // Some exporters pad with zeros, where the specification asks for blanks.
  const text = new TextDecoder().decode(readRange(subRange(range, 0, writtenSize(range)))).trim();
  if (text.startsWith('<')) throw new Error('it is a web page or XML, not glTF; download the raw file instead');
  if (!text.startsWith('{')) throw new Error('it is neither a GLB file nor glTF JSON in UTF-8');
  try {
    return JSON.parse(text);
  } catch (cause) {
    const reason = reasonOf(cause);
    const fault = ranOut(reason, text) ? 'is cut short' : 'is not valid';
    throw new Error(`its JSON ${fault} (${reason.replace(/\s+/g, ' ')})`, { cause });
  }
}

/** The chunk that `range` starts with, if it is of this type. */
function chunkOfType(type: number, range: FileRange): FileRange | null {
  const header = readRange(subRange(range, 0, CHUNK_HEADER_BYTES));
  if (header.length < CHUNK_HEADER_BYTES || header.readUInt32LE(4) !== type) return null;
  const size = header.readUInt32LE(0);
  const chunk = subRange(range, CHUNK_HEADER_BYTES, size);
  if (chunk.size < size) throw cutShort('a chunk', size, chunk.size);
  return chunk;
}

function readGlb(header: Buffer, range: FileRange): Container {
  if (header.length < HEADER_BYTES) throw cutShort('the GLB format', HEADER_BYTES, header.length);
  const version = header.readUInt32LE(4);
  if (version !== 1 && version !== 2) throw wrongVersion(`GLB version ${version}`);
  const length = header.readUInt32LE(8);
  if (length > range.size) throw cutShort('its header', length, range.size);

  const chunks = subRange(subRange(range, 0, length), HEADER_BYTES);
  const json = chunkOfType(version === 1 ? VERSION_1_JSON : JSON_CHUNK, chunks);
  if (!json) throw new Error('it is a GLB file with no JSON chunk');
  const rest = subRange(chunks, CHUNK_HEADER_BYTES + json.size);
  const binary = version === 1 ? rest : chunkOfType(BINARY_CHUNK, rest);
  return { json: parseJson(json), binary };
}

/** Tells GLB from JSON by content, and reads only the JSON. */
export function readContainer(range: FileRange): Container {
  const header = readRange(subRange(range, 0, HEADER_BYTES));
  const isGlb = header.length >= 4 && header.readUInt32LE() === GLB_MAGIC;
  return isGlb ? readGlb(header, range) : { json: parseJson(range), binary: null };
}
