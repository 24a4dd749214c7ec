import { ROW_SIZE, Slot, type CloudPlan } from '../cloud/cloud-source';
import { BLOCK_ROWS, PointPacker, type PackedPoints } from '../cloud/point-packer';
import { tallyLine, type LineTally } from '../text/line-tally';
import { scannerOf, type TextRange } from '../text/text-file';
import { joinBrokenCells } from './broken-cells';
import { CellReader } from './cell-reader';
import type { Dialect } from './dialect';

export interface TableLayout {
  dialect: Dialect;
  /** For each column, its slot in a row, or -1. */
  slots: number[];
  /** Every line should have just these columns. */
  isEven: boolean;
  /** A line of one whole number counts the points of the scan that follows, as in PTS. */
  hasCounts?: boolean;
}

export interface TextPiece {
  text: TextRange;
  layout: TableLayout;
  plan: CloudPlan;
  /** Packs only the rows from the first of these up to the second. */
  only?: [number, number];
}

export interface PackedText extends PackedPoints {
  lines: number;
  /** Lines that are neither empty nor comments. */
  rows: number;
  /** The sum of the lines that count points. */
  promised: number;
  /** Left out, for lack of a position. */
  damaged: LineTally;
  /** Kept, though some other value is lacking, or there are too many. */
  uneven: LineTally;
  sawDecimalComma: boolean;
}

/** Three digits, two separators and a line's end. */
const SHORTEST_ROW = 6;

export function packTextPiece({ text, layout, plan, only: [from, to] = [0, Infinity] }: TextPiece): PackedText {
  const scanner = scannerOf(text);
  joinBrokenCells(scanner.bytes);
  const cells = new CellReader(scanner, layout.dialect);
  const packer = new PointPacker(plan, Math.ceil(scanner.bytes.length / SHORTEST_ROW));
  const values = packer.rows;
  const columns = layout.slots.reduce((count, slot, at) => (slot >= 0 ? at + 1 : count), 0);
  const slots = Int8Array.from(layout.slots.slice(0, columns));
  const checksEnd = layout.isEven && columns === layout.slots.length;
  const damaged = { count: 0, firstLine: 0 };
  const uneven = { count: 0, firstLine: 0 };
  let [rows, held, promised] = [0, 0, 0];
  for (; scanner.at < scanner.end; scanner.nextLine()) {
    if (cells.isRestEmpty() || rows++ < from || rows > to) continue;
    const start = scanner.at;
    const row = held * ROW_SIZE;
    /** Has a bit for each slot. */
    let lacking = 0;
    for (let column = 0; column < columns; column++) {
      const slot = slots[column];
      if (slot < 0) cells.skip();
      else if (!cells.read(values, row + slot)) lacking |= 1 << slot;
    }
    if (lacking % (1 << Slot.Red) !== 0) {
      scanner.at = start;
      const isCount =
        layout.hasCounts && cells.read(values, row) && Number.isInteger(values[row]) && cells.isRestEmpty();
      if (isCount) promised += values[row];
      else tallyLine(damaged, scanner.line);
      continue;
    }
    if (lacking !== 0 || (checksEnd && !cells.isRestEmpty())) tallyLine(uneven, scanner.line);
    if (++held < BLOCK_ROWS) continue;
    packer.add(held);
    held = 0;
  }
  packer.add(held);
  const { line: lines, sawDecimalComma } = scanner;
  return { ...packer.finish(), lines, rows, promised, damaged, uneven, sawDecimalComma };
}
