import type { ReactNode } from 'react';
import { Term } from './Term';

export interface Column<Row> {
  title: string;
  hint?: string;
  /** Null is a figure that is not known. */
  cell: (row: Row) => ReactNode;
  /** Words start at the left, and figures end at the right. */
  isText?: boolean;
}

interface FigureTableProps<Row> {
  label: string;
  /** The first names each row. */
  columns: Column<Row>[];
  rows: Row[];
  keyOf: (row: Row) => string;
}

export function FigureTable<Row>({ label, columns, rows, keyOf }: FigureTableProps<Row>) {
  const [name, ...figures] = columns;
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ title, hint, isText }) => (
            <th key={title} scope="col" data-text={isText}>
              {hint ? <Term hint={hint}>{title}</Term> : title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            <th scope="row">{name.cell(row)}</th>
            {figures.map(({ title, cell, isText }) => (
              <td key={title} data-text={isText}>
                {cell(row) ?? <span className="faint">–</span>}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
