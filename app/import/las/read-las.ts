// LAS and LAZ. laz-perf decompresses; the rest is read here, since its own reader needs the whole file in memory.
import { counted } from '../../document/counted';
import { addFileCloud, checkPointCount, type CloudSource, type Field, type RowFormat } from '../cloud/cloud-source';
import { DEGREES_AS_METRES, areDegrees, stretchAt } from '../cloud/degrees';
import { readRange, subRange } from '../files/file-range';
import type { Reader } from '../import-context';
import type { Report } from '../report';
import { geoKeyUnits, type StatedUnits } from './geo-keys';
import { COLOR_OFFSETS, readLasHeader, type LasHeader } from './header';
import { lazChunks } from './laz-chunks';
import { plainChunks } from './plain-chunks';
import { wktUnits } from './wkt';

const LONGEST_RECORD = 65_536;
/** In degrees, this is a metre; no scan in metres or feet is stored so finely unless it is small. */
const COARSEST_DEGREE_STEP = 1e-5;
/** The two feet differ by far less. */
const SAME_UNIT = 1e-4;

/** A file may have both kinds of record, and then one fills in for the other. */
function statedUnits({ records, prefersWkt }: LasHeader): StatedUnits {
  const record = (name: string): Buffer => {
    const range = records.get(name);
    return range ? readRange(subRange(range, 0, LONGEST_RECORD)) : Buffer.of();
  };
  const keys = geoKeyUnits(record('LASF_Projection 34735'), record('LASF_Projection 34736'));
  const wkt = wktUnits(record('LASF_Projection 2112').toString() || record('liblas 2112').toString());
  const [first, second] = prefersWkt ? [wkt, keys] : [keys, wkt];
  const [across, up] = (['across', 'up'] as const).map((name) =>
    [first[name], second[name]].find((metres = 0) => metres > 1e-6 && metres < 1e6),
  );
  return { isGeographic: first.isGeographic || second.isGeographic, across, up };
}

function frameOf(
  header: LasHeader,
  report: Report,
): { metresPerUnit?: number } & Pick<RowFormat, 'stretch' | 'isGeographic'> {
  const { isGeographic, across, up } = statedUnits(header);
  const [longitude, latitude] = header.center;
  const looksGeographic =
    across === undefined && header.scale[0] <= COARSEST_DEGREE_STEP && header.scale[2] >= 1000 * header.scale[0];
  if ((isGeographic || looksGeographic) && areDegrees(longitude, latitude)) {
    report.add('assumed', report.file, DEGREES_AS_METRES);
    return { metresPerUnit: 1, stretch: stretchAt(latitude, up ?? 1), isGeographic: true };
  }
  if (!across || !up || Math.abs(up / across - 1) < SAME_UNIT) return { metresPerUnit: across ?? up };
  report.add('assumed', report.file, 'its heights have a unit of their own, and are turned into that of X and Y');
  return { metresPerUnit: across, stretch: [1, 1, up / across] };
}

export const readLas: Reader = async (file, builder, { report }) => {
  const header = readLasHeader(file.range);
  const { isCompressed, pointFormat, recordBytes, hasClassFlags, scale, offset } = header;
  if (isCompressed) checkPointCount(header.count);
  const chunks = isCompressed ? lazChunks(file.range, header, report) : plainChunks(header, report);
  checkPointCount(chunks.reduce((sum, { count }) => sum + count, 0));
  const { metresPerUnit, ...frame } = frameOf(header, report);
  builder.describe({ upAxis: 'z', metresPerUnit });

  const layout = { pointFormat, recordBytes, hasClassFlags, scale, offset };
  const fields: Field[] = ['position', 'intensity', 'class'];
  if (COLOR_OFFSETS[pointFormat]) fields.push('color');
  const source: CloudSource = {
    format: { fields, colors: 'srgb-integer', ...frame },
    async *pack(plan, run) {
      const pieces = chunks.map((chunk) => ({ ...chunk, layout, plan }));
      let withheld = 0;
      for await (const packed of run(isCompressed ? 'packLazChunk' : 'packLasPiece', pieces)) {
        withheld += packed.withheld;
        yield packed;
      }
      if (withheld > 0) report.add('ignored', report.file, `left out ${counted(withheld, 'withheld point')}`);
    },
  };
  await addFileCloud(file, source, builder);
};
