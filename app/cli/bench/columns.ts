import { printNote } from '../output';
import type { Table } from './tables';

/** By title. Null stands for what was not measured. */
export type Columns<Row> = Record<string, (row: Row) => string | number | null>;

export function tableOf<Row>(columns: Columns<Row>, rows: Row[]): Table {
  return [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row) ?? '-'))];
}

/** Shows a row as soon as it is measured, so that a run which is cut short still tells something. */
export function noted<Row>(columns: Columns<Row>, row: Row): Row {
  const [titles, cells] = tableOf(columns, [row]);
  printNote(titles.map((title, index) => `${title}: ${cells[index]}`).join('; '));
  return row;
}
