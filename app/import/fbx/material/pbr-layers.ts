// The coat, sheen and transmission of a physically based material. A layer with no weight leaves no trace.
import type { Vec3 } from '../../../document/vector';
import { add, scale } from '../../../document/vector-math';
import { clamped } from '../../clamped';
import { DEFAULT_FACTORS } from '../../material/material-request';
import type { PbrLayers, Term } from './pbr-shaders';
import { WHITE, type Shading } from './shading';
import type { FoundTexture } from './textures';

/** Reads a term by its name in the shader. */
export interface TermReader {
  vector: (term?: Term) => Vec3 | undefined;
  number: (term?: Term) => number | undefined;
  texture: (term?: Term) => FoundTexture | undefined;
}

function setCoat(shading: Shading, { coat }: PbrLayers, { number, texture }: TermReader): void {
  const [weight = 0, map] = [number(coat.weight), texture(coat.weight)];
  if (weight <= 0 && !map) return;
  shading.set('clearcoat', map, { clearcoat: weight }, { clearcoat: 1 });
  const [invert, roughness = 0] = [number(coat.glossinessSwitch) === 1, number(coat.roughness)];
  const plain = { clearcoatRoughness: invert ? 1 - roughness : roughness };
  shading.set('clearcoatRoughness', texture(coat.roughness), plain, { clearcoatRoughness: 1 }, { invert });
}

function setSheen(shading: Shading, { sheen }: PbrLayers, { vector, number, texture }: TermReader): void {
  const weight = number(sheen.weight) ?? 0;
  if (weight <= 0) return;
  const plain = { sheenColor: scale(vector(sheen.color) ?? WHITE, weight) };
  shading.set('sheenColor', texture(sheen.color), plain, { sheenColor: scale(WHITE, weight) });
  const sheenRoughness = number(sheen.roughness);
  shading.set('sheenRoughness', texture(sheen.roughness), { sheenRoughness }, { sheenRoughness: 1 });
}

/** Our glass is tinted by the base colour, which these shaders often leave black under it. So the two colours are mixed. */
function setTransmission(shading: Shading, { transmission }: PbrLayers, { vector, number, texture }: TermReader): void {
  const [weight = 0, map] = [number(transmission.weight), texture(transmission.weight)];
  if (weight <= 0 && !map) return;
  shading.set('transmission', map, { transmission: weight }, { transmission: 1 });
  const { factors } = shading;
  factors.solid = !number(transmission.thinSwitch);
  if (map) return;
  const share = clamped(weight, 0, 0, 1) * (1 - clamped(factors.metallic, 0, 0, 1));
  const [base = DEFAULT_FACTORS.baseColor, tint = WHITE] = [factors.baseColor, vector(transmission.color)];
  factors.baseColor = add(scale(base, 1 - share), scale(tint, share));
}

/** After the base colour and the metalness. */
export function shadeLayers(shading: Shading, layers: PbrLayers, terms: TermReader): void {
  for (const set of [setCoat, setSheen, setTransmission]) set(shading, layers, terms);
}
