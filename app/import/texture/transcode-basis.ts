import { createRequire } from 'node:module';
import { compileFunction } from 'node:vm';
import transcoderScript from 'three/examples/jsm/libs/basis/basis_transcoder.js?raw';
import transcoderDataUrl from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline';
import type { Image } from '../cache-layout';
import { LIMITS, checkImageSize } from '../limits';
import { once } from '../once';

/** The part of Basis Universal's JavaScript binding that is used. */
interface Ktx2File {
  isValid(): boolean;
  getWidth(): number;
  getHeight(): number;
  startTranscoding(): number;
  transcodeImage(
    target: Uint8Array,
    ...rest: [level: number, layer: number, face: number, format: number, alphaAsColor: 0, channel0: -1, channel1: -1]
  ): number;
  close(): void;
  delete(): void;
}

interface Basis {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

type CreateBasis = (options: { wasmBinary: Uint8Array }) => Promise<Basis>;

/** transcoder_texture_format::cTFRGBA32 */
const RGBA_BYTES = 13;

/** three ships the transcoder as a classic script, which neither `import` nor `require` takes from that package. */
const loadBasis = once(async () => {
  const run = compileFunction(`${transcoderScript}\nreturn BASIS;`, ['require', '__dirname']);
  const create = (run as (require: unknown, folder: string) => CreateBasis)(createRequire(import.meta.url), '');
  const basis = await create({ wasmBinary: Buffer.from(transcoderDataUrl.split(',')[1], 'base64') });
  basis.initializeBasis();
  return basis;
});

/** The finest level of a KTX2 file in ETC1S or UASTC. */
export async function transcodeBasis(bytes: Uint8Array): Promise<Image> {
  // The binding calls the constructor of what it is given, and Buffer's is deprecated.
  const file = new (await loadBasis()).KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
  try {
    if (!file.isValid()) throw new Error('it is a KTX2 file that is damaged, or not compressed with Basis Universal');
    const [width, height] = [file.getWidth(), file.getHeight()];
    checkImageSize(width, height, LIMITS.texturePixels);
    const texels = new Uint8Array(width * height * 4);
    if (!file.startTranscoding() || !file.transcodeImage(texels, 0, 0, 0, RGBA_BYTES, 0, -1, -1)) {
      throw new Error('its KTX2 data is damaged, or of a kind that is not read');
    }
    return { width, height, texels };
  } finally {
    file.close();
    file.delete();
  }
}
