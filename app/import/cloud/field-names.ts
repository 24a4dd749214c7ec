// What programs call the properties of a PLY file's points, and people the columns of a table.
import { FIELD_SLOTS, type Field } from './cloud-source';

/** The places of each field's values among the names. */
export type Columns = Partial<Record<Field, number[]>>;

const EAST = 'east|eastings?|e|rechtswert|ost|ostwert|est';
const NORTH = 'north|northings?|n|hochwert|nord|nordwert';
const LONGITUDE = 'lon|long|lng|longitude';
const LATITUDE = 'lat|latitude';
const HEIGHT = 'elevation|elev|ele|el|height|h|altitude|alt|level|rl|höhe|hohe|hoehe|élévation';

const axis = (letter: string): string =>
  `(pos|position|point|coord|coordinate|cartesian|p)?${letter}(pos|coord|coordinate|value)?`;
/** As ParaView and VeloView write them. */
const component = (index: number): string => `points?(m?xyz)?${index}`;
const channel = (word: string): string => `(diffuse|colou?r)?(${word}|${word[0]}f?)`;
const normal = (letter: string): string => `(n|norm|normals?)${letter}|${letter}normal`;

/** For each of a field's values, its spellings from the surest on. Ouster numbers a beam's returns from 1. */
const SPELLINGS: Record<Field, string[][]> = {
  position: [
    [axis('x'), `${component(0)}|${EAST}`, LONGITUDE, 'x1'],
    [axis('y'), `${component(1)}|${NORTH}`, LATITUDE, 'y1'],
    [axis('z'), `${component(2)}|${HEIGHT}`, 'z1'],
  ],
  color: [
    [channel('red'), 'rot|rgba?0'],
    [channel('green'), 'grün|grun|gruen|rgba?1'],
    [channel('blue'), 'blau|rgba?2'],
  ],
  normal: [
    [normal('x'), 'normals?0'],
    [normal('y'), 'normals?1'],
    [normal('z'), 'normals?2'],
  ],
  intensity: [
    [
      'intensity|intensität|intensitat|intensitaet|intensité|intensite',
      'reflectance|reflectivity1?|amplitude|remission',
      'i|int|signal1?',
    ],
  ],
  class: [['classification', 'class|classid|classcode', 'label']],
};

/** A name without its case, accents, punctuation and unit, and without CloudCompare's "scalar_". */
function plainName(name: string): string {
  return name
    .normalize('NFD')
    .toLowerCase()
    .replace(/\(.*?\)|\[.*?\]|[_ /](mm|cm|m|us[_ ]?ft|ft([_ ]?us)?|deg)\s*$/g, '')
    .replace(/[^a-z\d]/g, '')
    .replace(/^scalar(?!field)/, '');
}

/** A letter beyond ASCII is left out of the spelling, as it is out of a name that was not saved as UTF-8. */
const patternOf = (spelling: string): RegExp => new RegExp(`^(${spelling.replace(/[^ -~]/g, '')})$`);
const matches = (name: string, spelling: string): boolean => patternOf(spelling).test(plainName(name));

/** For each of the field's values, the place of its name, or -1. */
export function placesOf(field: Field, names: string[]): number[] {
  const plain = names.map(plainName);
  return SPELLINGS[field].map((spellings) => {
    const patterns = spellings.map(patternOf);
    return patterns.map((pattern) => plain.findIndex((name) => pattern.test(name))).find((at) => at >= 0) ?? -1;
  });
}

/** The fields that are named in full. */
export function namedColumns(names: string[]): Columns {
  const found = (Object.keys(SPELLINGS) as Field[]).map((field) => [field, placesOf(field, names)] as const);
  return Object.fromEntries(found.filter(([, places]) => !places.includes(-1)));
}

export const isLongitude = (name: string): boolean => matches(name, LONGITUDE);
/** Whether it is the first axis of a map, on which Z is up. */
export const isEastward = (name: string): boolean => matches(name, `${EAST}|${LONGITUDE}`);
export const fieldsOf = (columns: Columns): Field[] => Object.keys(columns) as Field[];

/** For each of `count` columns, its slot in a row, or -1. */
export function slotsOf(columns: Columns, count: number): number[] {
  const slots = new Array<number>(count).fill(-1);
  for (const field of fieldsOf(columns)) columns[field]?.forEach((at, k) => (slots[at] = FIELD_SLOTS[field][k]));
  return slots;
}
