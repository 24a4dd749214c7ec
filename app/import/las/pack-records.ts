import { ROW_SIZE, Slot, type CloudPlan } from '../cloud/cloud-source';
import { BLOCK_ROWS, PointPacker, type PackedPoints } from '../cloud/point-packer';
import { readRange, type FileRange } from '../files/file-range';
import { COLOR_OFFSETS, FIRST_WIDE_FORMAT, type RecordLayout } from './header';

/** Some whole points of a file, as they are stored. */
export interface LasPiece {
  range: FileRange;
  count: number;
  layout: RecordLayout;
  plan: CloudPlan;
}

export interface PackedLas extends PackedPoints {
  /** Those that the file marks as deleted. */
  withheld: number;
}

/** Packs a block of records that start at `at`, and gives how many of them are withheld. */
export function packRecords(view: DataView, at: number, count: number, layout: RecordLayout, packer: PointPacker) {
  const { rows } = packer;
  const { pointFormat, recordBytes, hasClassFlags } = layout;
  const [[scaleX, scaleY, scaleZ], [offsetX, offsetY, offsetZ]] = [layout.scale, layout.offset];
  const isWide = pointFormat >= FIRST_WIDE_FORMAT;
  const [withheldBit, classAt, classBits] = isWide
    ? [0x04, 16, 0xff]
    : hasClassFlags
      ? [0x80, 15, 0x1f]
      : [0, 15, 0xff];
  const colorAt = COLOR_OFFSETS[pointFormat] ?? 0;
  let row = 0;
  for (let left = count; left > 0; left--, at += recordBytes) {
    if (view.getUint8(at + 15) & withheldBit) continue;
    rows[row + Slot.X] = view.getInt32(at, true) * scaleX + offsetX;
    rows[row + Slot.Y] = view.getInt32(at + 4, true) * scaleY + offsetY;
    rows[row + Slot.Z] = view.getInt32(at + 8, true) * scaleZ + offsetZ;
    rows[row + Slot.Intensity] = view.getUint16(at + 12, true);
    rows[row + Slot.Class] = view.getUint8(at + classAt) & classBits;
    if (colorAt > 0) {
      rows[row + Slot.Red] = view.getUint16(at + colorAt, true);
      rows[row + Slot.Green] = view.getUint16(at + colorAt + 2, true);
      rows[row + Slot.Blue] = view.getUint16(at + colorAt + 4, true);
    }
    row += ROW_SIZE;
  }
  packer.add(row / ROW_SIZE);
  return count - row / ROW_SIZE;
}

export function packLasPiece({ range, count, layout, plan }: LasPiece): PackedLas {
  const view = new DataView(readRange(range).buffer);
  const packer = new PointPacker(plan, count);
  let withheld = 0;
  for (let first = 0; first < count; first += BLOCK_ROWS) {
    withheld += packRecords(view, first * layout.recordBytes, Math.min(BLOCK_ROWS, count - first), layout, packer);
  }
  return { ...packer.finish(), withheld };
}
