import { decodeBmp } from './decode-bmp';
import { decodeDds } from './decode-dds';
import { decodeKtx2 } from './decode-ktx2';
import { decodeTga } from './decode-tga';
import { decodeWithSharp, type DecodeOptions } from './decode-with-sharp';
import { imageFormatOf, type ImageFormat } from './image-formats';
import { toBytes, unpremultiplied, type DecodedImage } from './to-bytes';

type Decoder = (bytes: Buffer, options: DecodeOptions) => DecodedImage | Promise<DecodedImage>;

const DECODERS: Record<ImageFormat, Decoder> = {
  sharp: decodeWithSharp,
  ktx2: decodeKtx2,
  tga: decodeTga,
  bmp: decodeBmp,
  dds: decodeDds,
  radiance: async (bytes, options) =>
    toBytes((await import('../environment/decode-radiance')).openRadiance(bytes), options),
  exr: async (bytes, options) => {
    const source = (await import('../environment/decode-exr')).openExr(bytes);
    // In a map of data, alpha is only one more channel.
    return toBytes(options.colorSpace === 'srgb' ? unpremultiplied(source) : source, options);
  },
};

/** Decodes by content, whatever the name says. As glTF demands, colour profiles and orientation tags are ignored. */
export async function decodeImage(encoded: Uint8Array, options: DecodeOptions): Promise<DecodedImage> {
  const bytes = Buffer.from(encoded.buffer, encoded.byteOffset, encoded.length);
  return DECODERS[imageFormatOf(bytes)](bytes, options);
}
