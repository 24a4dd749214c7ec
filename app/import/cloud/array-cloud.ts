import { ROW_SIZE, Slot, checkPointCount, type CloudPlan, type CloudSource, type Field } from './cloud-source';
import { BLOCK_ROWS, PointPacker, type PackedPoints } from './point-packer';

type Values = Float32Array | Float64Array;

export interface PointArrays {
  positions: Values;
  normals?: Values;
  /** Linear RGBA. */
  colors?: Values;
}

const PIECE_POINTS = 65_536;

const countOf = ({ positions }: PointArrays): number => Math.floor(positions.length / 3);

/** What is lacking is not a number, which makes a colour white and leaves a normal to the tracer. */
function fill(
  rows: Float64Array,
  slot: number,
  values: Values | undefined,
  size: number,
  first: number,
  count: number,
) {
  for (let from = first * size, to = slot; to < count * ROW_SIZE; from += size, to += ROW_SIZE) {
    for (let k = 0; k < 3; k++) rows[to + k] = values ? values[from + k] : NaN;
  }
}

function packPiece(part: PointArrays, start: number, plan: CloudPlan): PackedPoints {
  const { fields } = plan.format;
  const end = Math.min(start + PIECE_POINTS, countOf(part));
  const packer = new PointPacker(plan, end - start);
  for (let first = start; first < end; first += BLOCK_ROWS) {
    const count = Math.min(BLOCK_ROWS, end - first);
    fill(packer.rows, Slot.X, part.positions, 3, first, count);
    if (fields.includes('color')) fill(packer.rows, Slot.Red, part.colors, 4, first, count);
    if (fields.includes('normal')) fill(packer.rows, Slot.NormalX, part.normals, 3, first, count);
    packer.add(count);
  }
  return packer.finish();
}

/** For a format whose reader holds its vertices in memory. Packing them is quicker than copying them to a worker. */
export function arrayCloud(parts: PointArrays[]): CloudSource {
  checkPointCount(parts.reduce((sum, part) => sum + countOf(part), 0));
  const fields: Field[] = ['position'];
  if (parts.some(({ colors }) => colors)) fields.push('color');
  if (parts.some(({ normals }) => normals)) fields.push('normal');
  return {
    format: { fields, colors: 'linear' },
    positions: parts.length === 1 ? parts[0].positions : undefined,
    *pack(plan) {
      for (const part of parts) {
        for (let start = 0; start < countOf(part); start += PIECE_POINTS) yield packPiece(part, start, plan);
      }
    },
  };
}
