// Phong materials as metallic-roughness ones. Where MTL is silent this follows Blender, so that its exports come back.
import { mean } from '../../document/color';
import { LAYER_DEFAULTS, type TextureRole } from '../../document/material';
import type { ReadChoices } from '../../document/model';
import type { Vec3 } from '../../document/vector';
import { scale } from '../../document/vector-math';
import { DEFAULT_FACTORS, fromUpwardV, type MaterialRequest, type TextureMap } from '../material/material-request';
import { glassFactors, layerFactors } from './mtl-layers';
import { colorOf, numberOf, type MtlMap, type MtlMaterial } from './parse-mtl';

/** A material with what is known of its library. */
export interface Definition {
  material: MtlMaterial;
  path: string;
  isFromBlender: boolean;
}

const WHITE: Vec3 = [1, 1, 1];
const CHANNELS = ['r', 'g', 'b', 'm'];
/** The illumination models with a mirror reflection and no glass. Blender writes 6 for metal that is also transparent. */
const REFLECTIVE = [3, 5, 8];
const READ_NUMBERS = [
  'kd',
  'ks',
  'ke',
  'ns',
  'ni',
  'd',
  'tr',
  'illum',
  'pr',
  'pm',
  'pc',
  'pcr',
  'ps',
  'aniso',
  'anisor',
];

const isLit = (color: Vec3 | undefined): color is Vec3 => color !== undefined && Math.max(...color) > 0;

export function opacityOf({ numbers }: MtlMaterial): number {
  return numbers.get('d')?.[0] ?? 1 - (numbers.get('tr')?.[0] ?? 0);
}

function factorsOf({ material, isFromBlender }: Definition): Omit<MaterialRequest, 'name'> {
  const number = (keyword: string) => numberOf(material, keyword);
  const color = (keyword: string) => colorOf(material, keyword);
  const reflectance = (keyword: string): Vec3 | undefined => {
    const values = color(keyword);
    const isBytes = values?.every(Number.isInteger) && Math.max(...values) > 2;
    return values && isBytes ? scale(values, 1 / 255) : values;
  };

  const [diffuse, highlight, shininess, ior] = [reflectance('kd'), reflectance('ks'), number('ns'), number('ni')];
  const model = number('illum') ?? 2;
  const opacity = opacityOf(material);
  const factors: Omit<MaterialRequest, 'name'> = { opacity, alphaMode: opacity < 1 ? 'blend' : 'opaque' };
  if (diffuse) factors.baseColor = diffuse;
  if (isLit(color('ke'))) factors.emission = color('ke');
  // Exporters write 0 or 1 for "not set", and an index of 1 would reflect nothing.
  if (ior !== undefined && ior > 1) factors.ior = ior;
  if (shininess !== undefined) factors.roughness = 1 - Math.sqrt(Math.min(Math.max(shininess / 1000, 0), 1));
  factors.roughness = number('pr') ?? factors.roughness ?? DEFAULT_FACTORS.roughness;

  // A Ks of 0.5 is an ordinary dielectric. Models 0 and 1 have no highlight.
  if (model < 2) factors.specular = 0;
  else if (highlight) factors.specular = Math.min(2 * Math.max(...highlight), 1);
  if (isLit(highlight)) factors.specularColor = scale(highlight, 1 / Math.max(...highlight));

  const isReflective = REFLECTIVE.includes(model) || (isFromBlender && model === 6);
  if (number('pm') !== undefined) factors.metallic = number('pm');
  else if (isReflective && isFromBlender) factors.metallic = number('ka') ?? 1;
  else if (isReflective && highlight && diffuse && mean(highlight) > 0.5 && mean(diffuse) < mean(highlight) / 4) {
    Object.assign(factors, { metallic: 1, baseColor: highlight });
  }
  return factors;
}

const optionNumbers = ({ options }: MtlMap, name: string): (number | undefined)[] =>
  (options.get(name) ?? []).map(Number).filter(Number.isFinite);

function textureMap(map: MtlMap, from: string): TextureMap {
  const [scaleU = 1, scaleV = 1] = optionNumbers(map, 's');
  const [offsetU = 0, offsetV = 0] = optionNumbers(map, 'o');
  const wrap = map.options.get('clamp')?.[0] === 'on' ? 'clamp' : 'repeat';
  return {
    images: [{ reference: map.file, from }],
    transform: fromUpwardV([scaleU, 0, offsetU, 0, scaleV, offsetV]),
    wrapU: wrap,
    wrapV: wrap,
    channel: Math.max(CHANNELS.indexOf(map.options.get('imfchan')?.[0] ?? ''), 0),
  };
}

/** The material, and a phrase for each thing of it that has no effect. */
export function materialOf(
  name: string,
  definition: Definition,
  { beforeLayers }: ReadChoices,
): { request: MaterialRequest; ignored: string[] } {
  const { material, path, isFromBlender } = definition;
  const glass = beforeLayers ? null : glassFactors(material, isFromBlender);
  const factors = { ...factorsOf(definition), ...layerFactors(material), ...glass };
  const maps: Partial<Record<TextureRole, TextureMap>> = {};
  const request: MaterialRequest = { name, ...factors, maps };
  const ignored: string[] = [];
  const unused = new Map(material.maps);

  /** Exporters leave any factor beside a map, black too, so the map replaces it: `use` gets the gain of `-mm`. */
  const take = (
    role: TextureRole,
    keywords: string[],
    use: (gain: number, map: MtlMap) => Partial<TextureMap>,
  ): void => {
    const keyword = keywords.find((candidate) => unused.has(candidate));
    const map = unused.get(keyword ?? '');
    if (!map) return;
    for (const other of keywords) if (unused.get(other)?.file === map.file) unused.delete(other);
    const [base = 0, gain = 1] = optionNumbers(map, 'mm');
    if (base !== 0) ignored.push(`the base that -mm adds to ${keyword} is ignored`);
    if (optionNumbers(map, 't').some(Boolean)) ignored.push(`the turbulence of ${keyword} is ignored`);
    maps[role] = { ...textureMap(map, path), ...use(gain, map) };
  };

  take('baseColor', ['map_kd', 'map_ka'], (gain, map) => {
    request.baseColor = scale(WHITE, gain);
    const baseColor = isLit(factors.baseColor) ? factors.baseColor : DEFAULT_FACTORS.baseColor;
    return { alphaIsCoverage: material.maps.get('map_d')?.file === map.file, fallback: { baseColor } };
  });
  take('emissive', ['map_ke'], (gain) => {
    request.emission = scale(factors.emission ?? WHITE, gain);
    return { fallback: { emission: DEFAULT_FACTORS.emission } };
  });
  take('specularColor', ['map_ks'], (gain) => {
    Object.assign(request, { specular: 1, specularColor: scale(WHITE, gain) });
    return { fallback: { specular: factors.specular ?? DEFAULT_FACTORS.specular } };
  });
  take('roughness', ['map_pr', 'map_ns'], (gain, map) => {
    request.roughness = gain;
    // map_Ns is gloss by the specification, but Blender and those who copy it put roughness there.
    const isGloss = !material.maps.has('map_pr') && !isFromBlender && !/rough/i.test(map.file);
    return { invert: isGloss, fallback: { roughness: factors.roughness } };
  });
  take('metallic', isFromBlender ? ['map_pm', 'map_refl', 'refl'] : ['map_pm'], (gain) => {
    request.metallic = gain;
    return { fallback: { metallic: factors.metallic ?? DEFAULT_FACTORS.metallic } };
  });
  take('opacity', ['map_d', 'map_opacity'], (gain, map) => {
    Object.assign(request, { alphaMode: 'blend', opacity: (factors.opacity || 1) * gain });
    const hasChannel = CHANNELS.includes(map.options.get('imfchan')?.[0] ?? '');
    return { conversion: hasChannel ? 'none' : 'opacity' };
  });
  take('normal', ['norm', 'map_kn', 'map_bump', 'bump'], (gain, map) => {
    request.normalScale = (optionNumbers(map, 'bm')[0] ?? 1) * gain;
    return { conversion: 'bump' };
  });
  // What is left is a height map over a normal map.
  take('bump', ['map_bump', 'bump'], (gain, map) => {
    request.bumpScale = LAYER_DEFAULTS.bumpScale * (optionNumbers(map, 'bm')[0] ?? 1) * gain;
    return {};
  });
  take('sheenColor', ['map_ps'], (gain) => {
    request.sheenColor = scale(WHITE, gain);
    return { fallback: { sheenColor: factors.sheenColor } };
  });
  for (const [role, keyword] of [
    ['clearcoat', 'map_pc'],
    ['clearcoatRoughness', 'map_pcr'],
  ] as const) {
    take(role, [keyword], (gain) => {
      request[role] = gain;
      return { fallback: { [role]: factors[role] } };
    });
  }

  for (const keyword of unused.keys()) ignored.push(`its ${keyword} texture is ignored`);
  // Exporters write 0 or 1 on opaque materials too.
  const filter = material.numbers.get('tf') ?? [];
  if (!glass && ![0, 1].some((idle) => filter.every((value) => value === idle))) {
    ignored.push('its transmission (Tf) is ignored, since it lacks illum 6 or 7 with an Ni over 1');
  }
  for (const keyword of READ_NUMBERS) {
    if (material.unread.has(keyword)) ignored.push(`its ${keyword} is ignored, since it is not given as plain numbers`);
  }
  return { request, ignored };
}
