import { FIELD_SLOTS, ROW_SIZE, checkPointCount, type CloudPlan, type CloudSource, type Field } from './cloud-source';
import { BLOCK_ROWS, PointPacker, type PackedPoints } from './point-packer';

type Values = Float32Array | Float64Array;

export interface PointArrays {
  positions: Values;
  normals?: Values;
  /** Linear RGBA. */
  colors?: Values;
}

const PIECE_POINTS = 65_536;

function fill(rows: Float64Array, field: Field, values: Values, first: number, count: number): void {
  const [slot] = FIELD_SLOTS[field];
  const size = field === 'color' ? 4 : 3;
  for (let row = 0, from = first * size, to: number = slot; row < count; row++, from += size, to += ROW_SIZE) {
    rows[to] = values[from];
    rows[to + 1] = values[from + 1];
    rows[to + 2] = values[from + 2];
  }
}

/** For a format whose reader holds its vertices in memory. Packing them is quicker than copying them to a worker. */
export function arrayCloud({ positions, normals, colors }: PointArrays): CloudSource {
  const points = Math.floor(positions.length / 3);
  checkPointCount(points);
  const arrays = new Map<Field, Values>([['position', positions]]);
  if (colors) arrays.set('color', colors);
  if (normals) arrays.set('normal', normals);

  function* pack(plan: CloudPlan): Generator<PackedPoints> {
    for (let start = 0; start < points; start += PIECE_POINTS) {
      const end = Math.min(start + PIECE_POINTS, points);
      const packer = new PointPacker(plan, end - start);
      for (let first = start; first < end; first += BLOCK_ROWS) {
        const count = Math.min(BLOCK_ROWS, end - first);
        for (const [field, values] of arrays) fill(packer.rows, field, values, first, count);
        packer.add(count);
      }
      yield packer.finish();
    }
  }
  return { format: { fields: [...arrays.keys()], colors: 'linear' }, pack, positions };
}
