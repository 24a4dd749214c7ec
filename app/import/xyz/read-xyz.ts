// Tables of points, as scanners and spreadsheets save them. The libraries for CSV make a string of every cell.
import { counted } from '../../document/counted';
import { fileExtension } from '../../document/file-kinds';
import { addFileCloud, checkPointCount, type CloudSource, type Field } from '../cloud/cloud-source';
import { fieldsOf, slotsOf, type Columns } from '../cloud/field-names';
import { checkNotWebPage } from '../files/source-files';
import type { Reader } from '../import-context';
import type { Report } from '../report';
import { DECIMAL_COMMAS } from '../text/scanner';
import { afterLines, lineChunks, textOf } from '../text/text-file';
import { endsInZeros, hasZeroTail } from '../text/zero-tail';
import { quote, quoteSome } from '../wording';
import { linesBeforeJoining } from './broken-cells';
import { cellNumber, cellsOf } from './dialect';
import { withoutFooter } from './footer';
import { guessColumns, numberColumns } from './guess-columns';
import { namedTable, type NamedTable } from './header-row';
import { LineFaults } from './line-faults';
import type { TableLayout } from './pack-piece';
import { readFrame } from './table-frame';
import { sampleTable, type TableSample } from './table-sample';

const COLUMN_WORDS: Record<Field, string[]> = {
  position: ['X', 'Y', 'Z'],
  color: ['red', 'green', 'blue'],
  normal: ['normal X', 'normal Y', 'normal Z'],
  intensity: ['intensity'],
  class: ['class'],
};
const ESRI_GRID = /^\s*ncols\s+\d+\s*$/i;
const NOT_WORTH_REPORTING = /^(|a|alpha|#|id|index|no\.?|nr\.?|(point|pt)[ _]?(id|no\.?|number)?)$/i;

function reportGuess(columns: Columns, sample: TableSample, report: Report): void {
  const words = new Map(
    fieldsOf(columns).flatMap((field) => columns[field]?.map((at, k) => [at, COLUMN_WORDS[field][k]] as const) ?? []),
  );
  const listed = numberColumns(sample).map((at) => words.get(at) ?? 'unused');
  if (listed.length === 3 && columns.position?.[0] === 0) return;
  const text = `its columns of numbers have no names, and are taken for ${listed.join(', ')}; a header row can say otherwise`;
  report.add('assumed', report.file, text);
}

function reportNames({ names, columns, isHeightGuessed }: NamedTable, report: Report): void {
  const used = Object.values(columns).flat();
  const unused = names.filter((name, at) => !used.includes(at) && !NOT_WORTH_REPORTING.test(name));
  if (unused.length > 0) report.add('ignored', report.file, `columns that are not used: ${quoteSome(unused)}`);
  if (isHeightGuessed) {
    report.add('assumed', report.file, `it names no Z, and column ${columns.position[2] + 1} is taken for that`);
  }
}

function reportSpelling(sample: TableSample, report: Report): void {
  const { dialect, doubtfulNumber, groupedNumber, hasColumnNumbers } = sample;
  if (hasColumnNumbers) report.add('assumed', report.file, 'its first row counts from 0, and is taken for a header');
  if (dialect.decimalMark !== '.' && !groupedNumber) report.add('assumed', report.file, DECIMAL_COMMAS);
  const example = groupedNumber ?? doubtfulNumber;
  if (example === undefined) return;
  const grouping = `its ${example.includes(',') ? 'commas' : 'points'} group thousands`;
  const finding = groupedNumber ? `its whole numbers show that ${grouping}` : `no number tells whether ${grouping}`;
  report.add('assumed', report.file, `${finding}, and ${quote(example)} is read as ${cellNumber(example, dialect)}`);
}

/** The count on the line above the first row, if there is one. */
function firstCount({ preamble, dialect }: TableSample): number | undefined {
  const cells = cellsOf(preamble.filter((line) => line.trim() !== '').at(-1) ?? '', dialect.separator);
  return cells.length === 1 && /^\d+$/.test(cells[0]) ? Number(cells[0]) : undefined;
}

export const readXyz: Reader = async (file, builder, { report }) => {
  checkNotWebPage(file.range);
  if (hasZeroTail(file.range)) throw endsInZeros();
  const text = withoutFooter(textOf(file.range), report);
  const sample = sampleTable(text);
  if (!sample) throw new Error('it is no table of points: its lines do not have three numbers or more, for X, Y and Z');
  if (sample.preamble.some((line) => ESRI_GRID.test(line))) {
    throw new Error('it is a grid of heights, and no table of points; save it as XYZ, with QGIS or gdal_translate');
  }
  const extension = fileExtension(file.path);
  const count = firstCount(sample);
  const named = namedTable(sample);
  const columns = named?.columns ?? guessColumns(sample, extension);
  const isPts = extension === 'pts';
  if (isPts) checkPointCount(count ?? 0);
  if (named) reportNames(named, report);
  else if (!isPts || ![4, 7].includes(sample.width)) reportGuess(columns, sample, report);
  reportSpelling(sample, report);

  const { dialect, preamble, width, isEven } = sample;
  const slots = slotsOf(columns, Math.max(width, named?.names.length ?? 0));
  const layout: TableLayout = { dialect, slots, isEven, hasCounts: isPts || count !== undefined };
  const chunks = lineChunks(afterLines(text, linesBeforeJoining(preamble)));
  const frame = readFrame(sample, { position: columns.position, names: named?.names ?? [] }, builder, report);
  const source: CloudSource = {
    format: { fields: fieldsOf(columns), colors: 'srgb', ...frame },
    async *pack(plan, run) {
      const faults = new LineFaults(preamble.length);
      let [promised, held] = [count ?? 0, 0];
      for await (const packed of run(
        'packTextPiece',
        chunks.map((chunk) => ({ text: chunk, layout, plan })),
      )) {
        faults.add(packed);
        promised += packed.promised;
        held += packed.survey.points + packed.survey.unplaced + packed.survey.noData + packed.damaged.count;
        yield packed;
      }
      faults.tell(report);
      if (promised === 0 || promised === held) return;
      const doubt = held < promised ? ', so it may be cut short' : '';
      report.add(
        'repaired',
        report.file,
        `it counts ${counted(promised, 'point')} and lists ${held.toLocaleString('en')}${doubt}`,
      );
    },
  };
  await addFileCloud(file, source, builder);
};
