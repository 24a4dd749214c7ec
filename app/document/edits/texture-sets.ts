// Tells from the names of image files which slot each is for, as Substance, Poly Haven and others name them.
import type { TextureRole } from '../material';
import type { MapEdit } from './edits';

export interface MatchedMap extends MapEdit {
  role: TextureRole;
}

export interface TextureSet {
  /** The words of its files' names before the suffix. */
  stem: string[];
  maps: MatchedMap[];
}

type Use = Omit<MatchedMap, 'path'>;

const [GREEN, BLUE, ALPHA] = [1, 2, 3];
const PACKED: Use[] = [
  { role: 'roughness', channel: GREEN },
  { role: 'metallic', channel: BLUE },
];

/** The first that fits holds. A path tracer finds its own occlusion, so that has no slot. */
const SUFFIXES: [RegExp, Use[]][] = [
  [/occlusionroughnessmetallic|metallicroughness|orm|arm/, PACKED],
  [/metallicsmoothness|maskmap/, [{ role: 'metallic' }, { role: 'roughness', channel: ALPHA, invert: true }]],
  [/(mixed)?ao|(ambient)?occlusion|curvature|thickness|id/, []],
  [/(clear)?coat(normal|nor|nrm)/, [{ role: 'clearcoatNormal' }]],
  [/(clear)?coatroughness/, [{ role: 'clearcoatRoughness' }]],
  [/clearcoat|coat(opacity|weight)?/, [{ role: 'clearcoat' }]],
  [/sheenroughness/, [{ role: 'sheenRoughness' }]],
  [/sheen(colou?r)?/, [{ role: 'sheenColor' }]],
  [/spec(ular)?(edge)?colou?r/, [{ role: 'specularColor' }]],
  [/emissi(ve|on)(colou?r)?|emit/, [{ role: 'emissive' }]],
  [/(base|diffuse)?colou?r|col|albedo(transparency)?|diff(use)?/, [{ role: 'baseColor' }]],
  [/(normals?|nor|nrm)(directx|dx)/, [{ role: 'normal', invert: true }]],
  [/(normals?|nor|nrm)(opengl|o?gl)/, [{ role: 'normal', invert: false }]],
  [/normals?|nor|nrm/, [{ role: 'normal' }]],
  [/rough(ness)?/, [{ role: 'roughness' }]],
  [/gloss(iness)?|smoothness/, [{ role: 'roughness', invert: true }]],
  [/metal(lic|l?ness)?/, [{ role: 'metallic' }]],
  [/height|bump|disp(lacement)?/, [{ role: 'bump' }]],
  [/opacity|alpha/, [{ role: 'opacity' }]],
  [/transmissi(on|ve)|translucency/, [{ role: 'transmission' }]],
  [/spec(ular)?(level)?/, [{ role: 'specular' }]],
];
const WHOLE_SUFFIXES = SUFFIXES.map(([suffix, uses]) => ({ whole: new RegExp(`^(${suffix.source})$`), uses }));
const LONGEST_SUFFIX_WORDS = 4;
/** What may follow the suffix: a size, a tile, a colour space. */
const TRAILER = /^(\d+|k|map|srgb|raw|linear|acescg|utility|texture|png|jpg)$/;

export function wordsOf(name: string): string[] {
  const spaced = name
    .normalize('NFC')
    .replace(/sRGB/g, 'srgb')
    .replace(/ACEScg/g, 'acescg')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
  return spaced.toLowerCase().match(/[\p{L}\p{M}]+|\d+/gu) ?? [];
}

/** The ways to read a name, with the longest suffix first. */
function readingsOf(path: string): { stem: string[]; uses: Use[] }[] {
  const words = wordsOf(path.replace(/^.*[/\\]/s, '').replace(/\.[^.]*$/, ''));
  while (words.length > 0 && TRAILER.test(words.at(-1)!) && words.slice(-2).join('') !== 'maskmap') words.pop();
  return words.flatMap((_, first) => {
    const suffix =
      words.length - first <= LONGEST_SUFFIX_WORDS &&
      WHOLE_SUFFIXES.find(({ whole }) => whole.test(words.slice(first).join('')));
    return suffix ? { stem: words.slice(0, first), uses: suffix.uses } : [];
  });
}

/** A map of its own goes before a packed one, and one that names its convention before one that does not. */
const rankOf = ({ role, channel, invert }: Use): number =>
  channel !== undefined ? 0 : role === 'normal' ? (invert === undefined ? 1 : 2) : invert ? 1 : 2;

/** `unknown` have no suffix that is known. */
export function textureSetsOf(paths: string[]): { sets: TextureSet[]; unknown: string[] } {
  const sets = new Map<string, TextureSet>();
  const unknown: string[] = [];
  const files = paths.toSorted().map((path) => ({ path, readings: readingsOf(path) }));
  const votes = new Map<string, number>();
  for (const { stem } of files.flatMap(({ readings }) => readings))
    votes.set(stem.join(), (votes.get(stem.join()) ?? 0) + 1);
  for (const { path, readings } of files) {
    // "Coat_Roughness" is a coat's roughness if the other files say that "Coat" is the material's name.
    const match = readings.sort((a, b) => votes.get(b.stem.join())! - votes.get(a.stem.join())!).at(0);
    if (!match) unknown.push(path);
    for (const use of match?.uses ?? []) {
      const { stem } = match!;
      const set = sets.get(stem.join()) ?? { stem, maps: [] };
      sets.set(stem.join(), set);
      const rival = set.maps.find(({ role }) => role === use.role);
      if (!rival || rankOf(use) > rankOf(rival))
        set.maps = [...set.maps.filter((map) => map !== rival), { ...use, path }];
    }
  }
  return { sets: [...sets.values()], unknown };
}

/** Substance names a set "mesh_material". Of the materials whose names end the stem, this is the longest. */
export function materialOfSet<Named extends { name: string }>(
  { stem }: TextureSet,
  materials: Named[],
): Named | undefined {
  const endings = stem.map((_, first) => stem.slice(first).join(''));
  const names = materials.map(({ name }) => wordsOf(name).join(''));
  return materials[names.indexOf(endings.find((ending) => names.includes(ending)) ?? '\0')];
}
