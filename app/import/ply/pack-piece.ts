import { ROW_SIZE, type CloudPlan } from '../cloud/cloud-source';
import { BLOCK_ROWS, PointPacker, type PackedPoints } from '../cloud/point-packer';
import { readRange, type FileRange } from '../files/file-range';
import type { Element, Header } from './header';
import { RowReader, type Target } from './row-reader';

/** Some whole vertices of a binary file, which `element` counts. */
export interface PlyPiece {
  range: FileRange;
  element: Element;
  format: Header['format'];
  /** For each property, its slot in a row, or -1. */
  slots: number[];
  plan: CloudPlan;
}

export function packPlyPiece({ range, element, format, slots, plan }: PlyPiece): PackedPoints {
  const packer = new PointPacker(plan, element.count);
  const targets = new Map<string, Target>();
  slots.forEach((offset, at) => {
    if (offset >= 0) targets.set(element.properties[at].name, { values: packer.rows, offset, stride: ROW_SIZE });
  });
  const view = new DataView(readRange(range).buffer);
  const reader = new RowReader(element, targets, format);
  for (let left = element.count, at = 0; left > 0; left -= reader.done) {
    const count = Math.min(left, BLOCK_ROWS);
    for (reader.done = 0; reader.done < count;) {
      const size = reader.measure(view, at, range.size);
      at += size * reader.store(view, at, size, Math.min(count - reader.done, Math.floor((range.size - at) / size)));
    }
    packer.add(count);
  }
  return packer.finish();
}
