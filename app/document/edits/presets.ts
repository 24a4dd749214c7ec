// Metals have their reflectance head-on, in linear Rec. 709, as commonly tabulated from measured indices of refraction.
// Clear materials have their measured index at 589 nm and Abbe number. Roughness, and the colours of plastics, paints
// and cloth, are matters of finish, and are chosen.
// Skin, marble and milk are Skin1, Skin2, Marble and Wholemilk of Jensen et al. 2001, "A Practical Model for Subsurface
// Light Transport": the colour is the diffuse reflectance, and the radius the reduced mean free path. Wax is chosen.
import type { Material, MaterialValues } from '../material';
import type { Shape } from '../shapes';
import type { Vec3 } from '../vector';
import { scale } from '../vector-math';

export interface Preset {
  name: string;
  group: 'Metals' | 'Glass' | 'Plastic' | 'Car paint' | 'Fabric' | 'Subsurface' | 'Hair' | 'Volumes';
  values: Partial<MaterialValues>;
}

function metal(name: string, baseColor: Vec3, roughness: number, more: Partial<MaterialValues> = {}): Preset {
  return { name, group: 'Metals', values: { baseColor, metallic: 1, roughness, ...more } };
}

function clear(name: string, ior: number, more: Partial<MaterialValues> = {}): Preset {
  const values = { baseColor: [1, 1, 1] as Vec3, roughness: 0, transmission: 1, solid: true, ior, ...more };
  return { name, group: 'Glass', values };
}

function plastic(name: string, baseColor: Vec3, roughness: number, ior: number): Preset {
  return { name, group: 'Plastic', values: { baseColor, roughness, ior } };
}

function paint(name: string, baseColor: Vec3, metallic: number, more: Partial<MaterialValues> = {}): Preset {
  const values = { baseColor, metallic, roughness: 0.4, clearcoat: 1, clearcoatRoughness: 0.03, ...more };
  return { name, group: 'Car paint', values };
}

function cloth(name: string, baseColor: Vec3, sheenColor: Vec3, more: Partial<MaterialValues>): Preset {
  return { name, group: 'Fabric', values: { baseColor, sheenColor, roughness: 0.9, specular: 0.3, ...more } };
}

function scattering(name: string, baseColor: Vec3, radiusMm: Vec3, roughness: number, ior: number): Preset {
  const values = { baseColor, roughness, ior, subsurface: 1, subsurfaceRadius: scale(radiusMm, 0.001) };
  return { name, group: 'Subsurface', values };
}

/** Undyed, with the index of keratin. */
function hair(name: string, melanin: number, melaninRedness: number): Preset {
  const values = { baseColor: [1, 1, 1] as Vec3, roughness: 0.3, ior: 1.55, hair: true, melanin, melaninRedness };
  return { name, group: 'Hair', values };
}

function volume(name: string, albedo: number, scatterAnisotropy: number, more: Partial<MaterialValues> = {}): Preset {
  return { name, group: 'Volumes', values: { baseColor: [albedo, albedo, albedo], scatterAnisotropy, ...more } };
}

/** A volume keeps the density of the material that is `replaced`, which suits its grid's own values. */
export function presetValues({ group, values }: Preset, replaced?: Material): Partial<MaterialValues> {
  return group === 'Volumes' && replaced?.density !== undefined ? { ...values, density: replaced.density } : values;
}

/** What it is made for. */
export function shapeFor({ group }: Preset): Shape {
  return group === 'Hair' ? 'strands' : group === 'Volumes' ? 'volume' : 'triangles';
}

/** Whether it shows as it should on one of these. Points and strands have surfaces too. */
export function suits(preset: Preset, shapes: Shape[]): boolean {
  const own = shapeFor(preset);
  const fitsAnySurface = own === 'triangles' && preset.group !== 'Subsurface';
  return shapes.some((shape) => shape === own || (fitsAnySurface && shape !== 'volume'));
}

export const PRESETS: Preset[] = [
  metal('Gold', [1, 0.766, 0.336], 0.18),
  metal('Silver', [0.972, 0.96, 0.915], 0.12),
  metal('Copper', [0.955, 0.638, 0.538], 0.22),
  metal('Brass', [0.91, 0.778, 0.423], 0.28),
  metal('Chrome', [0.549, 0.556, 0.554], 0.02),
  metal('Iron', [0.562, 0.565, 0.578], 0.45),
  metal('Titanium', [0.542, 0.497, 0.449], 0.32),
  metal('Brushed aluminium', [0.913, 0.922, 0.924], 0.3, { anisotropy: 0.8 }),
  clear('Crown glass', 1.517),
  clear('Frosted glass', 1.517, { roughness: 0.3 }),
  clear('Window pane', 1.52, { solid: false }),
  clear('Water', 1.333),
  clear('Diamond', 2.417, { dispersion: 20 / 55.3 }),
  plastic('Glossy ABS', [0.6, 0.03, 0.02], 0.12, 1.54),
  plastic('Matte nylon', [0.8, 0.8, 0.77], 0.5, 1.53),
  plastic('Rubber', [0.023, 0.023, 0.023], 0.7, 1.52),
  paint('Solid paint', [0.75, 0.42, 0.01], 0),
  paint('Metallic paint', [0.02, 0.1, 0.45], 0.9),
  paint('Pearl paint', [0.78, 0.76, 0.72], 0.3, { iridescence: 0.6, iridescenceIor: 1.8 }),
  cloth('Velvet', [0.08, 0.004, 0.015], [0.85, 0.2, 0.28], { sheenRoughness: 0.45 }),
  cloth('Cotton', [0.1, 0.16, 0.3], [0.3, 0.35, 0.45], { sheenRoughness: 0.8 }),
  cloth('Satin', [0.05, 0.3, 0.18], [0.1, 0.25, 0.2], {
    sheenRoughness: 0.3,
    roughness: 0.4,
    metallic: 0.4,
    anisotropy: 0.7,
  }),
  scattering('Skin', [0.62, 0.43, 0.34], [0.91, 0.6, 0.52], 0.45, 1.3),
  scattering('Darker skin', [0.44, 0.23, 0.13], [1.3, 0.95, 0.67], 0.45, 1.3),
  scattering('Wax', [0.9, 0.76, 0.48], [4, 3, 1.8], 0.3, 1.44),
  scattering('Marble', [0.83, 0.79, 0.75], [0.46, 0.38, 0.33], 0.1, 1.5),
  scattering('Milk', [0.91, 0.88, 0.76], [0.39, 0.31, 0.26], 0.05, 1.3),
  hair('Blond hair', 0.25, 0.2),
  hair('Red hair', 0.6, 1),
  hair('Brown hair', 0.5, 0.2),
  hair('Black hair', 0.99, 0.1),
  hair('White hair', 0, 0.2),
  volume('Cloud', 1, 0.6),
  volume('Smoke', 0.35, 0.2),
  volume('Fire', 0.15, 0.2, { glow: 40, temperature: 3000 }),
];

export const presetNamed = (name: string): Preset => PRESETS.find((preset) => preset.name === name)!;
