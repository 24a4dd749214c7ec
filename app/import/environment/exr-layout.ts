// Follows "OpenEXR File Layout" far enough to vet a file. three's loader allocates whatever a header asks for, and
// makes up the pixels of some files that are cut short.

const TILED = 0x200;
const DEEP = 0x800;
const MULTI_PART = 0x1000;
const FIRST_ATTRIBUTE = 8;

/** Notes where the value of each attribute starts, and returns where the header ends. */
function readHeader(bytes: Buffer, start: number, values: Map<string, number>): number {
  let at = start;
  while (bytes.readUInt8(at) !== 0) {
    const nameEnd = bytes.indexOf(0, at);
    const typeEnd = bytes.indexOf(0, nameEnd + 1);
    if (nameEnd < 0 || typeEnd < 0) throw new RangeError('an attribute has no end');
    values.set(bytes.toString('latin1', at, nameEnd), typeEnd + 5);
    at = typeEnd + 5 + bytes.readUInt32LE(typeEnd + 1);
  }
  return at + 1;
}

/** The table of offsets runs up to the first chunk that it points at. */
function checkChunks(bytes: Buffer, table: number, coordinateBytes: number): void {
  for (let entry = table, tableEnd = Infinity; entry < tableEnd; entry += 8) {
    const chunk = Number(bytes.readBigUInt64LE(entry));
    const end = chunk + coordinateBytes + 4 + bytes.readUInt32LE(chunk + coordinateBytes);
    if (chunk <= entry || end > bytes.length) throw new RangeError('a chunk lies outside the file');
    tableEnd = Math.min(tableEnd, chunk);
  }
}

function readLayout(bytes: Buffer): { width: number; height: number } {
  const flags = bytes.readUInt32LE(4);
  if (flags & DEEP) throw new Error('it is a deep image, and an environment must be flat');
  const values = new Map<string, number>();
  const headerEnd = readHeader(bytes, FIRST_ATTRIBUTE, values);
  const window = values.get('dataWindow');
  if (window === undefined) throw new Error('its header gives no size');
  if (!(flags & MULTI_PART)) checkChunks(bytes, headerEnd, flags & TILED ? 16 : 4);
  const [left, top, right, bottom] = [0, 4, 8, 12].map((offset) => bytes.readInt32LE(window + offset));
  return { width: right - left + 1, height: bottom - top + 1 };
}

/** The size of the first image in the file. Refuses a file that does not hold all that it lists. */
export function checkExrLayout(bytes: Buffer): { width: number; height: number } {
  try {
    return readLayout(bytes);
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new Error('it is cut short: its data runs past the end of the file', { cause });
    throw cause;
  }
}
