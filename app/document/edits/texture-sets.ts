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

function matchName(path: string): { stem: string[]; uses: Use[] } | null {
  const words = wordsOf(path.slice(path.lastIndexOf('/') + 1).replace(/\.[^.]*$/, ''));
  for (; words.length > 0; words.pop()) {
    for (let count = Math.min(LONGEST_SUFFIX_WORDS, words.length); count > 0; count--) {
      // "Coat_Roughness" may well be the roughness of a coat, so a layer needs a name before it.
      const isLayerAlone = count === words.length && count > 1 && /^(coat|sheen)$/.test(words[0]);
      const found = WHOLE_SUFFIXES.find(({ whole }) => whole.test(words.slice(-count).join('')));
      if (found && !isLayerAlone) return { stem: words.slice(0, -count), uses: found.uses };
    }
    if (!TRAILER.test(words.at(-1)!)) break;
  }
  return null;
}

/** A map of its own goes before a packed one, and one that names its convention before one that does not. */
const rankOf = ({ role, channel, invert }: Use): number =>
  channel !== undefined ? 0 : role === 'normal' ? (invert === undefined ? 1 : 2) : invert ? 1 : 2;

/** `unknown` have no suffix that is known. */
export function textureSetsOf(paths: string[]): { sets: TextureSet[]; unknown: string[] } {
  const sets = new Map<string, TextureSet>();
  const unknown: string[] = [];
  for (const path of paths.toSorted()) {
    const match = matchName(path);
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
