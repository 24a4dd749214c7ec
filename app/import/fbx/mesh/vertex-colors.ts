import type { Channel } from '../../mesh/polygon-mesh';
import { linearizeColors } from '../../text/vertex-colors';
import type { Fields } from '../records/record';
import type { Faces } from './faces';
import { ATTRIBUTES, layerElements, readChannel } from './layer-elements';

const ALPHA = 3;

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
    ignore(`its vertex colours are not used, since ${isTextured ? 'it has a texture' : 'they are all black'}`);
    return undefined;
  }
  linearizeColors(colors.values);
  return colors;
}
