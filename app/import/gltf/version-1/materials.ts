import { roughnessOfExponent } from '../../material/material-request';
import { srgbToLinear } from '../../../document/color';
import type { Version1, Version1Item } from './schema';

const GL_BLEND = 3042;
/** What the specification's default material shows. */
const GREY = [0.5, 0.5, 0.5, 1];
const [WHITE, BLACK] = [
  [1, 1, 1, 1],
  [0, 0, 0, 1],
];

const numberOr = (value: unknown, fallback: number): number => {
  const [first]: unknown[] = [value].flat();
  return typeof first === 'number' ? first : fallback;
};

/** A material is a GLSL program, which is not run. Its values are read by the names that exporters give them. */
export function upgradeMaterial(
  material: Version1Item<'materials'>,
  { techniques, textures }: Version1,
  textureIndex: (id: string) => number,
): object {
  const common = material.extensions.KHR_materials_common;
  const technique = techniques.get(material.technique ?? '');
  const valueOf = (name: string): unknown =>
    common?.values[name] ?? material.values[name] ?? technique?.parameters.get(name)?.value;
  /** A colour or a texture. The programs write colours straight to the screen, so they are sRGB. */
  const paint = (name: string, fallback: number[]) => {
    const parts: unknown[] = [valueOf(name)].flat();
    const texture =
      typeof parts[0] === 'string' && textures.has(parts[0]) ? { index: textureIndex(parts[0]) } : undefined;
    const [red, green, blue, alpha] = texture ? WHITE : fallback.map((level, i) => numberOr(parts[i], level));
    return { texture, color: [red, green, blue].map(srgbToLinear), alpha };
  };
  const [diffuse, emission] = [paint('diffuse', GREY), paint('emission', BLACK)];
  const isBlended = common?.transparent ?? technique?.states.enable?.includes(GL_BLEND);
  return {
    alphaMode: isBlended ? 'BLEND' : 'OPAQUE',
    emissiveFactor: emission.color,
    emissiveTexture: emission.texture,
    pbrMetallicRoughness: {
      baseColorFactor: [...diffuse.color, diffuse.alpha * numberOr(valueOf('transparency'), 1)],
      baseColorTexture: diffuse.texture,
      metallicFactor: 0,
      roughnessFactor: roughnessOfExponent(numberOr(valueOf('shininess'), 0)),
    },
  };
}
