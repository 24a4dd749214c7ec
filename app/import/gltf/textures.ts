import type { TextureSlot, WrapMode } from '../../document/material';
import { NO_TRANSFORM, type ImageSource, type TextureMap } from '../material/material-request';
import { decodeDataUri, isDataUri, type ViewFinder } from './buffers';
import type { Gltf, GltfTextureInfo } from './schema';

const NEAREST = 9728;
const CLAMP_TO_EDGE = 33_071;
const MIRRORED_REPEAT = 33_648;

/** Where each of the file's images is. Nothing is read or decoded yet. */
export function imageSources(gltf: Gltf, modelPath: string, findView: ViewFinder): ImageSource[] {
  return gltf.images.map(({ name: given, uri, bufferView }, index): ImageSource => {
    const name = given || `image ${index}`;
    if (uri) return isDataUri(uri) ? { name, data: () => decodeDataUri(uri) } : { reference: uri, from: modelPath };
    try {
      if (bufferView === undefined) throw new Error('the model holds no data for it');
      return { name, data: findView(bufferView) };
    } catch (error) {
      // It matters only if the image is needed, and then it costs only the image.
      const data = (): never => {
        throw error;
      };
      return { name, data };
    }
  });
}

export const texCoordOf = (info: GltfTextureInfo): number =>
  info.extensions?.KHR_texture_transform?.texCoord ?? info.texCoord ?? 0;

function wrapMode(mode: number | undefined): WrapMode {
  if (mode === CLAMP_TO_EDGE) return 'clamp';
  return mode === MIRRORED_REPEAT ? 'mirror' : 'repeat';
}

/** Scale, then a rotation that is counter-clockwise with v running down, then offset. */
function uvTransform(info: GltfTextureInfo): TextureSlot['transform'] {
  const transform = info.extensions?.KHR_texture_transform;
  if (!transform) return NO_TRANSFORM;
  const { offset: [offsetU, offsetV] = [0, 0], scale: [scaleU, scaleV] = [1, 1], rotation = 0 } = transform;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  return [cos * scaleU, sin * scaleV, offsetU, -sin * scaleU, cos * scaleV, offsetV];
}

/** A texture's images and how they are sampled. Basis comes last, since it loses the most. */
export function textureMap(gltf: Gltf, info: GltfTextureInfo, images: ImageSource[]): TextureMap {
  const { source, sampler, extensions } = gltf.textures[info.index];
  const { EXT_texture_webp: webp, EXT_texture_avif: avif, KHR_texture_basisu: basis } = extensions ?? {};
  const { wrapS, wrapT, magFilter } = sampler === undefined ? {} : gltf.samplers[sampler];
  return {
    images: [source, webp?.source, avif?.source, basis?.source].flatMap((at) => (at === undefined ? [] : images[at])),
    transform: uvTransform(info),
    wrapU: wrapMode(wrapS),
    wrapV: wrapMode(wrapT),
    nearest: magFilter === NEAREST,
  };
}
