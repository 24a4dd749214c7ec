import { BLOCK_ROWS, PointPacker } from '../cloud/point-packer';
import { loadLazPerf, type LazPerf } from '../decoders';
import { readRange } from '../files/file-range';
import { COLOR_OFFSETS, FIRST_WIDE_FORMAT, RECORD_BYTES, type RecordLayout } from './header';
import { damagedLaz } from './laz-chunks';
import { packRecords, type LasPiece, type PackedLas } from './pack-records';

/** By point format from 6 on, the layers of a chunk. Each extra byte is one more. */
const LAYERS = [9, 10, 11, 10, 12];

let instance: Promise<LazPerf> | undefined;

/** Emscripten makes every stray error in the process its own, with handlers that would pile up. */
function newInstance(): Promise<LazPerf> {
  const events: NodeJS.EventEmitter = process;
  const before = ['uncaughtException', 'unhandledRejection'].map((name) => ({ name, kept: events.listeners(name) }));
  const created = loadLazPerf()({ printErr: () => undefined });
  for (const { name, kept } of before) {
    for (const added of events.listeners(name).slice(kept.length)) events.off(name, added as () => void);
  }
  return created;
}

/**
 * A chunk of LAS 1.4 points is its first record, its count, its layers' sizes and then those layers. Without the last
 * ones (infrared, waveforms and extra bytes) it is a chunk of format 6 or 7: less work, and one that laz-perf knows.
 */
function withoutUnusedLayers(chunk: Buffer, layout: RecordLayout): { chunk: Buffer; layout: RecordLayout } {
  const layersOf = (pointFormat: number): number => LAYERS[pointFormat - FIRST_WIDE_FORMAT];
  const pointFormat = COLOR_OFFSETS[layout.pointFormat] ? 7 : 6;
  const sizesAt = layout.recordBytes + 4;
  const layersAt = sizesAt + 4 * (layersOf(layout.pointFormat) + layout.recordBytes - RECORD_BYTES[layout.pointFormat]);
  if (layersAt > chunk.length) throw damagedLaz();
  const sizes = Array.from({ length: layersOf(pointFormat) }, (_, layer) => chunk.readUInt32LE(sizesAt + 4 * layer));
  const end = sizes.reduce((sum, size) => sum + size, layersAt);
  if (end > chunk.length) throw damagedLaz();
  const recordBytes = RECORD_BYTES[pointFormat];
  const parts = [
    chunk.subarray(0, recordBytes),
    chunk.subarray(sizesAt - 4, sizesAt + 4 * sizes.length),
    chunk.subarray(layersAt, end),
  ];
  return { chunk: Buffer.concat(parts), layout: { ...layout, pointFormat, recordBytes } };
}

function decode(laz: LazPerf, chunk: Buffer, count: number, layout: RecordLayout, packer: PointPacker): number {
  const { pointFormat, recordBytes } = layout;
  const block = laz._malloc(BLOCK_ROWS * recordBytes + chunk.length);
  if (block === 0) throw new Error('there is no room for it');
  const chunkAddress = block + BLOCK_ROWS * recordBytes;
  laz.HEAPU8.set(chunk, chunkAddress);
  const decoder = new laz.ChunkDecoder();
  decoder.open(pointFormat, recordBytes, chunkAddress);
  let withheld = 0;
  for (let left = count; left > 0; left -= BLOCK_ROWS) {
    const rows = Math.min(left, BLOCK_ROWS);
    for (let row = 0; row < rows; row++) decoder.getPoint(block + row * recordBytes);
    // The heap is another buffer each time it has grown.
    withheld += packRecords(new DataView(laz.HEAPU8.buffer), block, rows, layout, packer);
  }
  decoder.delete();
  laz._free(block);
  return withheld;
}

export async function packLazChunk(piece: LasPiece): Promise<PackedLas> {
  const stored = { chunk: readRange(piece.range), layout: piece.layout };
  const isLayered = piece.layout.pointFormat >= FIRST_WIDE_FORMAT;
  const { chunk, layout } = isLayered ? withoutUnusedLayers(stored.chunk, stored.layout) : stored;
  const packer = new PointPacker(piece.plan, piece.count);
  const laz = await (instance ??= newInstance());
  try {
    const withheld = decode(laz, chunk, piece.count, layout, packer);
    return { ...packer.finish(), withheld };
  } catch (cause) {
    // After a trap, its heap cannot be trusted.
    instance = undefined;
    throw damagedLaz(cause);
  }
}
