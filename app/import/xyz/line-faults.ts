import type { Report } from '../report';
import { addTally, lineList } from '../text/line-tally';
import { DECIMAL_COMMAS } from '../text/scanner';
import type { PackedText } from './pack-piece';

/** What was odd in the pieces of a table, by the lines of the whole file. */
export class LineFaults {
  private readonly damaged = { count: 0, firstLine: 0 };
  private readonly uneven = { count: 0, firstLine: 0 };
  private sawDecimalComma = false;

  constructor(private linesBefore: number) {}

  add(piece: PackedText): void {
    addTally(this.damaged, piece.damaged, this.linesBefore);
    addTally(this.uneven, piece.uneven, this.linesBefore);
    this.linesBefore += piece.lines;
    this.sawDecimalComma ||= piece.sawDecimalComma;
  }

  tell(report: Report): void {
    const { damaged, uneven } = this;
    if (damaged.count > 0) {
      report.add(
        'repaired',
        report.file,
        `left out ${lineList(damaged)}, where a coordinate is missing or cannot be read`,
      );
    }
    if (uneven.count > 0) {
      report.add('repaired', report.file, `kept ${lineList(uneven)}, where there are too few or too many numbers`);
    }
    if (this.sawDecimalComma) report.add('assumed', report.file, DECIMAL_COMMAS);
  }
}
