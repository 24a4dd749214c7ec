import { compose, multiply, translation } from '../../../document/affine';
import type { TextureSlot } from '../../../document/material';
import type { Affine, Vec3 } from '../../../document/vector';
import { scale } from '../../../document/vector-math';
import { fromUpwardV, type TextureMap } from '../../material/material-request';
import { quote } from '../../wording';
import type { FbxDocument, FbxObject } from '../scene/fbx-document';
import type { Properties } from '../scene/properties';
import { fromDegrees } from '../scene/rotation';
import type { Images } from './images';

const ZERO: Vec3 = [0, 0, 0];
const ONE: Vec3 = [1, 1, 1];
/** The most layers and nodes that are looked through for one image. */
const MOST_NODES = 64;

export interface FoundTexture {
  map: TextureMap;
  uvName: string;
}

export const isTexture = ({ kind }: FbxObject): boolean => kind === 'Texture' || kind === 'LayeredTexture';

const about = (pivot: Vec3 = ZERO, transform: Affine): Affine =>
  [translation(pivot), transform, translation(scale(pivot, -1))].reduce(multiply);

function uvTransform(properties: Properties, isFromBlender: boolean): TextureSlot['transform'] {
  const [angles, factors] = [properties.vector('Rotation') ?? ZERO, properties.vector('Scaling') ?? ONE];
  // Blender writes the inverses of its Mapping node's rotation and scale, and the rotation in radians.
  const rotation = fromDegrees(isFromBlender ? scale(angles, -180 / Math.PI) : angles).toArray();
  const scaling = isFromBlender ? factors.map((factor) => 1 / factor) : factors;
  const [a, b, , c, d, e, , f] = [
    translation(properties.vector('Translation') ?? ZERO),
    about(properties.vector('TextureRotationPivot'), compose(ZERO, rotation, ONE)),
    about(properties.vector('TextureScalingPivot'), compose(ZERO, [0, 0, 0, 1], scaling)),
  ].reduce(multiply);
  return fromUpwardV(properties.flag('UVSwap', false) ? [b, a, c, e, d, f] : [a, b, c, d, e, f]);
}

/** The image that `texture` shows. Of layers that is the lowest, and of a graph of nodes the nearest. */
export function findTexture(
  document: FbxDocument,
  images: Images,
  texture: FbxObject,
  ignore: (text: string) => void,
): FoundTexture | undefined {
  const reached = new Set([texture]);
  for (const node of reached) {
    const body = document.open(node);
    const image = images.of(node, body);
    if (image) {
      const isMixed = [...reached].some((other) => other.links.filter(({ object }) => isTexture(object)).length > 1);
      if (isMixed) ignore(`texture ${quote(texture.name)} mixes several, and only ${quote(node.name)} is used`);
      const { properties } = body;
      if (properties.flag('CurrentMappingType', false))
        ignore(`the projection of texture ${quote(node.name)} is ignored`);
      const wrap = (name: string) => (properties.flag(name, false) ? 'clamp' : 'repeat');
      const transform = uvTransform(properties, document.hasBlenderMaterials);
      return {
        map: { images: [image], transform, wrapU: wrap('WrapModeU'), wrapV: wrap('WrapModeV') },
        uvName: properties.text('UVSet'),
      };
    }
    for (const { object } of node.links) if (isTexture(object) && reached.size < MOST_NODES) reached.add(object);
  }
  ignore(`texture ${quote(texture.name)} is ignored, since it is not an image`);
  return undefined;
}
