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

const MAP_KEYWORD = /^(map_\w+|bump|norm|disp|decal|refl)$/;
const NUMBER = String.raw` +[-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[-+]?\d+)?(?= )`;
/** Options take numbers for as long as a file name is left to follow. */
const OPTION = new RegExp(
  `^-(?:[ost](?:${NUMBER}){1,3}|mm(?:${NUMBER}){1,2}|(?:bm|boost|texres)${NUMBER}|` +
    '(?:blendu|blendv|cc|clamp|imfchan|type|colorspace) +[^ ]+(?= )) +',
  'i',
);
const TRAILING_BUMP_MULTIPLIER = / -bm +([-+\d.,]+)$/i;

/** A file's name without quotes, or a comment after it. */
export const fileNameOf = (text: string): string => text.replace(/(\.\w+"?) +#.*$/, '$1').replace(/^"(.*)"$/, '$1');

function parseMap(text: string): MtlMap {
  const options = new Map<string, string[]>();
  let rest = text;
  for (let match = OPTION.exec(rest); match; match = OPTION.exec(rest)) {
    const [name, ...values] = match[0].slice(1).trim().toLowerCase().replaceAll(',', '.').split(/ +/);
    options.set(name, values);
    rest = rest.slice(match[0].length);
  }
  const trailing = TRAILING_BUMP_MULTIPLIER.exec(rest);
  if (trailing) options.set('bm', [trailing[1].replace(',', '.')]);
  return { file: fileNameOf(rest.slice(0, trailing?.index).trim()), options };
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
