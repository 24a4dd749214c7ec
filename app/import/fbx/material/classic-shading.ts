import { roughnessOfExponent } from '../../material/material-request';
import { mean } from '../../../document/color';
import type { Shading } from './shading';

/** FBX's default specular colour, which stands for an ordinary dielectric. */
const USUAL_SPECULAR = 0.2;
const USUAL_SHININESS = 20;

/**
 * Exporters disagree. Autodesk's write a factor and a colour, whose product is the transparency, and also the Opacity
 * that results. Others write one of the three and leave any value in the rest. So a material vanishes only if all agree.
 */
function classicOpacity({ properties, report }: Shading): number {
  const factor = properties.number('TransparencyFactor') ?? 0;
  const color = mean(properties.vector('TransparentColor') ?? [0, 0, 0]);
  const stated = properties.states('Opacity') ? properties.number('Opacity') : undefined;
  const opacity = stated ?? 1 - factor * (factor < 1 ? 1 : color);
  if (opacity > 0 || (stated === 0 && factor * color >= 1)) return opacity;
  report('repaired', 'it is taken as opaque, since only some of its settings make it invisible');
  return 1;
}

const shininessOf = ({ properties }: Shading): number =>
  properties.number(
    properties.states('Shininess') && !properties.states('ShininessExponent') ? 'Shininess' : 'ShininessExponent',
  ) ?? USUAL_SHININESS;

export function shadeClassic(shading: Shading, isLambert: boolean): void {
  const { properties, texture } = shading;
  const color = (name: string) => properties.vector(`${name}Color`) ?? properties.vector(name);
  const factor = (name: string): number => properties.number(`${name}Factor`) ?? 1;

  shading.setBaseColor(color('Diffuse'), factor('Diffuse'), texture('DiffuseColor', 'Diffuse'));
  shading.setOpacity(classicOpacity(shading), texture('TransparentColor', 'TransparencyFactor'));
  // 3ds Max leaves the factor at 0 when a map gives the glow.
  const glow = texture('EmissiveColor', 'EmissiveFactor');
  shading.setEmission(color('Emissive'), factor('Emissive') || (glow ? 1 : 0), glow);
  const [normals, heights, strength] = [texture('NormalMap'), texture('Bump'), factor('Bump') || 1];
  shading.setBump(normals ?? heights, strength);
  shading.addHeights(heights, strength);
  if (isLambert) {
    Object.assign(shading.factors, { roughness: 1, specular: 0 });
    return;
  }
  const specular = (Math.max(...(color('Specular') ?? [USUAL_SPECULAR])) * factor('Specular')) / USUAL_SPECULAR;
  shading.set('specularColor', texture('SpecularColor', 'SpecularFactor'), { specular }, { specular: 1 });
  shading.setRoughness(roughnessOfExponent(shininessOf(shading)), texture('ShininessExponent', 'Shininess'), true);
}

/** Blender packs its Principled BSDF into Phong's properties, and this undoes that. */
export function shadeBlender(shading: Shading): void {
  const { properties, texture } = shading;
  shading.setBaseColor(properties.vector('DiffuseColor'), 1, texture('DiffuseColor'));
  shading.setOpacity(
    1 - (properties.number('TransparencyFactor') ?? 0),
    texture('TransparencyFactor', 'TransparentColor'),
  );
  shading.setEmission(
    properties.vector('EmissiveColor'),
    properties.number('EmissiveFactor') ?? 1,
    texture('EmissiveColor'),
  );
  shading.set('normal', texture('NormalMap'), {}, { normalScale: properties.number('BumpFactor') });
  shading.setRoughness(1 - Math.sqrt(shininessOf(shading)) / 10, texture('ShininessExponent', 'Shininess'));
  shading.set(
    'metallic',
    texture('ReflectionFactor'),
    { metallic: properties.number('ReflectionFactor') },
    { metallic: 1 },
  );
  // It writes half of its own specular, where 0.5 is the usual amount.
  const specular = 4 * (properties.number('SpecularFactor') ?? 0.25);
  shading.set('specular', texture('SpecularFactor'), { specular }, { specular: 1 });
}
