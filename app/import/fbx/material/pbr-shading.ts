import { scale } from '../../../document/vector-math';
import { fromUpwardV } from '../../material/material-request';
import { shadeLayers } from './pbr-layers';
import type { PbrShader, Term } from './pbr-shaders';
import { mean } from '../../../document/color';
import { WHITE, type Shading } from './shading';

/** Of a dielectric with the default index of refraction, seen head on. */
const USUAL_REFLECTANCE = 0.04;

export function shadePbr(shading: Shading, shader: PbrShader): void {
  const { properties } = shading;
  // Versions of 3ds Max differ in the letter case of these names.
  const names = new Map(properties.names().map((name) => [name.toLowerCase(), name]));
  const fullName = (name = ''): string => names.get((shader.prefix + name).toLowerCase()) ?? shader.prefix + name;
  const vector = (term?: Term) => properties.vector(fullName(Array.isArray(term) ? term[0] : term));
  const number = (term?: Term) => vector(term)?.[0];
  const texture = (term?: Term) => {
    const name = Array.isArray(term) ? term[1] : term;
    return name && (!shader.switchOf || number(shader.switchOf(name)))
      ? shading.texture(fullName(shader.textureOf(name)))
      : undefined;
  };

  shading.setBaseColor(vector(shader.baseColor), number(shader.baseWeight) ?? 1, texture(shader.baseColor));
  shading.setOpacity(mean(vector(shader.opacity) ?? WHITE), texture(shader.opacity));
  shading.setEmission(vector(shader.emissive), number(shader.emissiveWeight) ?? 1, texture(shader.emissive));
  shading.setBump(texture(shader.bump), number(shader.bump));
  shading.set('metallic', texture(shader.metallic), { metallic: number(shader.metallic) }, { metallic: 1 });
  shading.set('specular', texture(shader.specular), { specular: number(shader.specular) }, { specular: 1 });
  shading.factors.ior = number(shader.ior);

  const [isGlossiness, roughness = 0.5] = [number(shader.glossinessSwitch) === 1, number(shader.roughness)];
  shading.setRoughness(isGlossiness ? 1 - roughness : roughness, texture(shader.roughness), isGlossiness);

  const gain = shader.hasReflectance ? 1 / USUAL_REFLECTANCE : 1;
  const tint = vector(shader.specularColor);
  const plain = { specularColor: tint && scale(tint, gain) };
  shading.set('specularColor', texture(shader.specularColor), plain, { specularColor: scale(WHITE, gain) });

  if (shader.layers) shadeLayers(shading, shader.layers, { vector, number, texture });
  if (number(shader.subsurface)) shading.report('ignored', 'its subsurface scattering is ignored');
  tileAsStingray(shading);
}

/** Stingray tiles all its textures at once, by settings of the material. */
function tileAsStingray({ properties, uses }: Shading): void {
  const factors = properties.vector('Maya|uv_scale');
  const [u, v] = properties.vector('Maya|uv_offset') ?? [0, 0];
  if (factors) for (const { map } of uses) map.transform = fromUpwardV([factors[0], 0, u, 0, factors[1], v]);
}
