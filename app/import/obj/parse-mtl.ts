import type { Vec3 } from '../../document/vector';
import { decoded, endsStatement, type Scanner } from '../text/scanner';
import { scannerOf, type TextRange } from '../text/text-file';

/** A texture statement. */
export interface MtlMap {
  file: string;
  /** The arguments of each option, by its name without the dash. */
  options: Map<string, string[]>;
}

/** One `newmtl` block. Keywords are in lower case. */
export interface MtlMaterial {
  /** As the file spells it, undecoded. */
  name: string;
  numbers: Map<string, number[]>;
  maps: Map<string, MtlMap>;
  /** Keywords whose values could not be read. */
  unread: Set<string>;
}

export interface MtlFile {
  materials: MtlMaterial[];
  /** Blender gives some statements a meaning of its own. */
  isFromBlender: boolean;
  /** Whether it holds anything but comments. */
  hasStatements: boolean;
}

export const numberOf = ({ numbers }: MtlMaterial, keyword: string): number | undefined => numbers.get(keyword)?.[0];

/** One number stands for all three. */
export function colorOf({ numbers }: MtlMaterial, keyword: string): Vec3 | undefined {
  const values = numbers.get(keyword);
  return values && [values[0], values[1] ?? values[0], values[2] ?? values[0]];
}

const MAP_KEYWORD = /^(map_\w+|bump|norm|disp|decal|refl)$/;
const NUMBER = String.raw` +[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?(?= )`;
/** Options take numbers for as long as a file name is left to follow. */
const ANY_OPTION =
  `-(?:[ost](?:${NUMBER}){1,3}|mm(?:${NUMBER}){1,2}|(?:bm|boost|texres)${NUMBER}|` +
  '(?:blendu|blendv|cc|clamp|imfchan|type|colorspace) +[^ ]+(?= )) +';
const OPTION = new RegExp(`^${ANY_OPTION}`, 'i');
const LATER_OPTION = new RegExp(`(?<= )${ANY_OPTION}`, 'i');
const ENDS_IN_EXTENSION = /\.[a-z]\w*$/i;

/** A file's name without quotes, or a comment after it. */
export const fileNameOf = (text: string): string => text.replace(/(\.\w+"?) +#.*$/, '$1').replace(/^"(.*)"$/, '$1');

/** The options that the text starts with, and what follows them. */
function leadingOptions(text: string): { options: MtlMap['options']; rest: string } {
  const options = new Map<string, string[]>();
  let rest = text;
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    const [name, ...values] = match[0].slice(1).trim().toLowerCase().replaceAll(',', '.').split(/ +/);
    options.set(name, values);
    rest = rest.slice(match[0].length);
  }
  return { options, rest };
}

/** Options belong before the file's name, but exporters put them after it too. */
function parseMap(text: string): MtlMap {
  const { options, rest } = leadingOptions(text);
  const whole = fileNameOf(rest.trim());
  const nameEnd = ENDS_IN_EXTENSION.test(whole) ? -1 : `${whole} `.search(LATER_OPTION);
  const after = nameEnd < 0 ? undefined : leadingOptions(`${whole.slice(nameEnd)} `);
  if (!after || !/^(#|$)/.test(after.rest)) return { file: whole, options };
  return { file: fileNameOf(whole.slice(0, nameEnd).trim()), options: new Map([...options, ...after.options]) };
}

function readStatement(scanner: Scanner, keyword: string, material: MtlMaterial): void {
  if (MAP_KEYWORD.test(keyword)) {
    const map = parseMap(decoded(scanner.rest()));
    // Some exporters write every keyword, with no file or only a folder after the unused ones.
    if (!/(^|[\\/])\.?$/.test(map.file)) material.maps.set(keyword, map);
    return;
  }
  const values = new Float64Array(3);
  const numbers = [...values.subarray(0, scanner.numbers(values, 0, values.length))];
  if (numbers.length > 0 && numbers.every(Number.isFinite)) material.numbers.set(keyword, numbers);
  else material.unread.add(keyword);
}

export function parseMtl(text: TextRange): MtlFile {
  const file: MtlFile = { materials: [], isFromBlender: false, hasStatements: false };
  for (const scanner = scannerOf(text); scanner.at < scanner.end; scanner.nextLine()) {
    if (endsStatement(scanner.peek())) {
      if (!file.hasStatements && scanner.word() === '#' && scanner.word() === 'blender') file.isFromBlender = true;
      continue;
    }
    file.hasStatements = true;
    const keyword = scanner.word();
    const material = file.materials.at(-1);
    if (keyword === 'newmtl') {
      file.materials.push({ name: scanner.rest(), numbers: new Map(), maps: new Map(), unread: new Set() });
    } else if (material) {
      readStatement(scanner, keyword, material);
    }
  }
  return file;
}
