import type { Report } from '../report';
import { subText, unitBytesOf, unitsOf, type TextRange } from '../text/text-file';
import { quote } from '../wording';

const TAIL_BYTES = 2048;
const SUMMARY = /^\W*((grand |sub)?totals?|sum(me)?|gesamt|average|mean|min(imum)?|max(imum)?|count)\b/i;

/** A spreadsheet's last rows may sum its columns, and would read as points far from the rest. */
export function withoutFooter(text: TextRange, report: Report): TextRange {
  const start = 2 * Math.floor(Math.max(text.range.size - TAIL_BYTES, 0) / 2);
  const lines = [...unitsOf(subText(text, start)).matchAll(/(?<=[\r\n])[^\r\n]*\w[^\r\n]*/g)];
  let end = text.range.size;
  for (const { 0: line, index } of lines.reverse()) {
    const word = SUMMARY.exec(line)?.[1];
    if (!word) break;
    report.add('assumed', report.file, `its row ${quote(word)} is taken for a summary, and not for a point`);
    end = start + index * unitBytesOf(text);
  }
  return subText(text, 0, end);
}
