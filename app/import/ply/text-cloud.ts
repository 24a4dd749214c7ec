import type { CloudSource } from '../cloud/cloud-source';
import { checkPointsHeld } from '../cloud/missing-points';
import type { Report } from '../report';
import { afterLines, lineChunks, type TextRange } from '../text/text-file';
import { endsInZeros, hasZeroTail } from '../text/zero-tail';
import { BLANKS } from '../xyz/dialect';
import { LineFaults } from '../xyz/line-faults';
import { packTextPiece, type TableLayout } from '../xyz/pack-piece';
import type { Header } from './header';
import type { PointProperties } from './point-properties';
import { reportExtraLines } from './read-body';

/** The vertices of an ASCII file are a table, but only the lines before it tell which part of a chunk they are. */
export function textCloud(text: TextRange, header: Header, index: number, points: PointProperties, report: Report) {
  if (hasZeroTail(text.range)) throw endsInZeros();
  const { element, format, slots } = points;
  const counts = header.elements.map(({ count, properties }) => (properties.length > 0 ? count : 0));
  const [first, total] = [counts.slice(0, index), counts].map((some) => some.reduce((sum, count) => sum + count, 0));
  const end = first + element.count;
  const isEven = element.properties.every(({ countType }) => countType === undefined);
  const layout: TableLayout = { dialect: BLANKS, slots, isEven };
  const chunks = lineChunks(afterLines(text, header.lines));
  return {
    format,
    async *pack(plan, run) {
      const pieces = chunks.map((chunk) => ({ text: chunk, layout, plan }));
      const faults = new LineFaults(header.lines);
      let [rows, done] = [0, 0];
      for await (const whole of run('packTextPiece', pieces)) {
        const isAllVertices = rows >= first && rows + whole.rows <= end;
        const packed = isAllVertices ? whole : packTextPiece({ ...pieces[done], only: [first - rows, end - rows] });
        faults.add(packed);
        rows += whole.rows;
        done++;
        yield packed;
      }
      checkPointsHeld(element.count, Math.max(rows - first, 0), report);
      reportExtraLines(rows - total, report);
      faults.tell(report);
    },
  } satisfies CloudSource;
}
