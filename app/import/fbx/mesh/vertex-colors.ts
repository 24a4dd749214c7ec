import type { Channel } from '../../mesh/polygon-mesh';
import type { Fields } from '../records/record';
import type { Faces } from './faces';
import { ATTRIBUTES, layerElements, readChannel } from './layer-elements';

const ALPHA = 3;

const linear = (srgb: number): number => (srgb <= 0.04045 ? srgb / 12.92 : ((srgb + 0.055) / 1.055) ** 2.4);

/**
 * FBX does not say what vertex colours are for, and game models keep masks and weights in them. So they count only
 * where no image gives the colour, and not when they were never painted, which leaves them all black.
 */
export async function readVertexColors(
  geometry: Fields,
  faces: Faces,
  isTextured: boolean,
  ignore: (text: string) => void,
): Promise<Channel | undefined> {
  const colors = await readChannel(
    layerElements(geometry, 'LayerElementColor').at(0),
    ATTRIBUTES.colors,
    faces,
    ignore,
  );
  const allAre = (level: number) => colors?.values.every((value, i) => value === level || i % 4 === ALPHA);
  if (!colors || allAre(1)) return undefined;
  if (isTextured || allAre(0)) {
    ignore(`its vertex colours are ignored, since ${isTextured ? 'it has a colour texture' : 'they are all black'}`);
    return undefined;
  }
  colors.values.forEach((value, i, values) => (values[i] = i % 4 === ALPHA ? 1 : linear(value)));
  return colors;
}
