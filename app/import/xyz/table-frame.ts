// The units and the up axis of a table.
import { US_FOOT } from '../../document/units';
import type { Vec3 } from '../../document/vector';
import type { RowFormat } from '../cloud/cloud-source';
import { DEGREES_AS_METRES, areDegrees, stretchAt } from '../cloud/degrees';
import { isEastward, isLongitude } from '../cloud/field-names';
import type { Report } from '../report';
import type { SceneBuilder } from '../scene-builder';
import { statedUnit } from '../text/stated-units';
import { guessDegrees } from './guess-degrees';
import type { TableSample } from './table-sample';

const US_FOOT_SPELLING = /^(us(survey)?|survey|u?s)(ft|foot|feet)$|^(ft|foot|feet)us$/;
const DEGREES_GUESSED =
  'its X and Y fit degrees and span far less than its Z, so they are taken for longitude and latitude';
const DEGREES_DOUBTED =
  'its X and Y may be degrees, and are not turned into metres; if they are, name them Longitude and Latitude in a header row';

/** The metres in the unit of a name such as "X (mm)", "x_mm", "Easting [US survey feet]" or "Points_m_XYZ:0". */
function unitOf(name: string): number | undefined {
  const found = /[([](.*)[)\]]$/.exec(name) ?? /[_ /](us[_ ]?ft|ft[_ ]?us|[a-z]+)(_xyz\W?\d)?$/i.exec(name);
  const words = found?.[1].toLowerCase().match(/[a-zµμ\uFFFD]+/g) ?? [];
  return US_FOOT_SPELLING.test(words.join('')) ? US_FOOT : statedUnit(`unit ${words.at(-1) ?? ''}`);
}

/** Passes on the unit and the up axis, and gives what brings the axes to one unit. `names` is empty without a header. */
export function readFrame(
  { rows, preamble }: TableSample,
  { position, names }: { position: number[]; names: string[] },
  builder: SceneBuilder,
  report: Report,
): Pick<RowFormat, 'stretch' | 'isGeographic'> {
  const [east = '', , up = ''] = position.map((at) => names[at]);
  const [across, height] = [east, up].map(unitOf);
  const commented = statedUnit(preamble.join('\n'));
  // A receiver with no fix writes zeros.
  const places = rows.map((row) => position.map((at) => row[at] ?? NaN) as Vec3).filter(([x, y]) => x && y);
  const [longitude, latitude] = places.at(0) ?? [NaN, NaN];
  const isNamed = isLongitude(east) && areDegrees(longitude, latitude);
  const guess = isNamed || across || commented ? 'no' : guessDegrees(places);
  if (guess === 'unsure') report.add('ignored', report.file, DEGREES_DOUBTED);
  if (guess === 'yes') report.add('assumed', report.file, DEGREES_GUESSED);
  if (isNamed || guess === 'yes') {
    builder.describe({ upAxis: 'z', metresPerUnit: 1 });
    report.add('assumed', report.file, DEGREES_AS_METRES);
    return { stretch: stretchAt(latitude, height ?? 1), isGeographic: true };
  }
  builder.describe({ upAxis: isEastward(east) ? 'z' : undefined, metresPerUnit: across ?? height ?? commented });
  return across && height ? { stretch: [1, 1, height / across] } : {};
}
