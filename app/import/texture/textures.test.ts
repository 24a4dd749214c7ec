import { describe, expect, test } from 'vitest';
import { loadSharp } from '../decoders';
import { png } from '../testing/tiny-files';
import { decode } from '../testing/tiny-images';
import { mipLevels } from './mip-levels';

const sharp = loadSharp();
const flat = (background) => sharp({ create: { width: 8, height: 4, channels: 3, background } });

/** A KTX2 file of one UASTC block in mode 8, which is a solid colour. */
function solidKtx2([r, g, b, a]) {
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const identifier = Buffer.from('«KTX 20»\r\n\x1a\n', 'latin1');
  const header = words(0, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0);
  const level = words(160, 0, 16, 0, 16, 0);
  const descriptor = words(44, 0, 0x00280002, 0x000201a6, 0x0303, 16, 0, 0x037f0000, 0, 0, 0xffffffff);
  const block = Buffer.alloc(16);
  block.writeBigUInt64LE(0x17n | (BigInt(Buffer.of(r, g, b, a).readUInt32LE()) << 5n));
  return Buffer.concat([identifier, header, level, descriptor, Buffer.alloc(12), block]);
}

describe('decoding', () => {
  test('sharp runs as WebAssembly', () => {
    expect(sharp.versions).toHaveProperty('emscripten');
  });

  test.each([
    ['16-bit PNG', (image) => image.toColourspace('rgb16').png()],
    ['palette PNG', (image) => image.png({ palette: true })],
    ['progressive JPEG', (image) => image.jpeg({ progressive: true, quality: 100 })],
    ['JPEG with an orientation tag', (image) => image.withMetadata({ orientation: 6 }).jpeg({ quality: 100 })],
    ['WebP', (image) => image.webp({ lossless: true })],
    ['AVIF', (image) => image.avif({ lossless: true })],
  ])('%s', async (_, encode) => {
    const image = await decode(await encode(flat({ r: 200, g: 100, b: 50 })).toBuffer());
    expect([image.width, image.height, image.texels.length]).toEqual([8, 4, 128]);
    [200, 100, 50, 255].forEach((value, k) => expect(Math.abs(image.texels[k] - value)).toBeLessThanOrEqual(2));
  });

  test('grey becomes RGBA', async () => {
    const { texels } = await decode(await flat('#404040').toColourspace('b-w').png().toBuffer());
    expect([...texels.subarray(0, 4)]).toEqual([64, 64, 64, 255]);
  });

  test('the colour under a clear texel is kept', async () => {
    expect([...(await decode(png(1, 1, [9, 8, 7, 0]))).texels]).toEqual([9, 8, 7, 0]);
  });

  test('KTX2', async () => {
    const { width, texels } = await decode(solidKtx2([200, 100, 50, 128]));
    expect([width, ...texels.subarray(60)]).toEqual([4, 200, 100, 50, 128]);
  });

  test.each([
    ['a PNG that is cut short', png(4, 4, new Array(64).fill(7)).subarray(0, 45), /damaged/],
    ['a KTX2 that is cut short', solidKtx2([0, 0, 0, 0]).subarray(0, 90), /cut short/],
    ['an image over the limit', png(32_769, 1, []), /32,769 pixels on a side/],
  ])('%s is refused', (_, bytes, cause) => expect(decode(bytes)).rejects.toThrow(cause));
});

describe('mip levels', () => {
  const coarsest = (texels, colorSpace, alphaIsCoverage = false) => {
    const image = { width: texels.length / 4, height: 1, texels: Uint8Array.from(texels) };
    return [...mipLevels(image, { colorSpace, alphaIsCoverage }).at(-1).texels];
  };

  test('halve down to one texel', () => {
    const levels = mipLevels({ width: 5, height: 12, texels: new Uint8Array(240) }, { colorSpace: 'linear' });
    expect(levels.map(({ width, height }) => `${width}x${height}`)).toEqual(['5x12', '2x6', '1x3', '1x1']);
  });

  test('average colour in linear light, and data and alpha as they are', () => {
    const texels = [0, 0, 0, 0, 255, 255, 255, 255];
    expect(coarsest(texels, 'srgb')).toEqual([188, 188, 188, 128]);
    expect(coarsest(texels, 'linear')).toEqual([128, 128, 128, 128]);
  });

  test('leave every flat sRGB value as it is', () => {
    for (let v = 0; v < 256; v++) expect(coarsest(new Array(12).fill(v), 'srgb')).toEqual([v, v, v, v]);
  });

  test('lose no texel of an odd size', () => {
    expect(coarsest([...new Array(16).fill(0), 250, 250, 250, 250], 'linear')).toEqual([50, 50, 50, 50]);
  });

  test.each([
    ['linear', false],
    ['srgb', false],
    ['srgb', true],
  ])('are the same by the fast path for even sides (%s, coverage %s)', (colorSpace, alphaIsCoverage) => {
    for (let seed = 1; seed < 200; seed++) {
      const pair = Array.from({ length: 8 }, (_, i) => (i % 4 === 3 && seed % 2 ? 200 : (seed * (i + 3) ** 3) % 256));
      const square = { width: 2, height: 2, texels: Uint8Array.from([...pair, ...pair]) };
      const fast = [...mipLevels(square, { colorSpace, alphaIsCoverage })[1].texels];
      const general = coarsest(pair, colorSpace, alphaIsCoverage);
      expect(Math.max(...fast.map((value, k) => Math.abs(value - general[k])))).toBeLessThanOrEqual(1);
    }
  });

  test('keep a cut-away colour from bleeding', () => {
    expect(coarsest([0, 255, 0, 255, 255, 0, 255, 0], 'srgb', true)).toEqual([0, 255, 0, 128]);
  });
});
