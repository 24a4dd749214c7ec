import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { png } from '../testing/tiny-files';
import {
  bmp,
  dds,
  decode,
  exr,
  floats,
  joined,
  ktx2,
  radiance,
  shorts,
  tga,
  tiff,
  words,
} from '../testing/tiny-images';

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
].map((rgb) => [...rgb, 255]);
const SQUARE = [RED, GREEN, BLUE, WHITE].flat();
const bgr = (...colors) => colors.flatMap(([r, g, b]) => [b, g, r]);
const bgrx = (...colors) => colors.flatMap(([r, g, b]) => [b, g, r, 0]);
const PALETTE = joined(bgrx(RED, GREEN, BLUE, WHITE));
const texelsOf = async (bytes, options) => [...(await decode(bytes, options)).texels];
const tgaFooter = (alphaKind) => joined(Buffer.alloc(494), [alphaKind], words(24, 0), 'TRUEVISION-XFILE.\0');
const onePixel = { depth: 32, width: 1, height: 1 };

test.each([
  ['TGA from the top left', tga({}, bgr(RED, GREEN, BLUE, WHITE))],
  ['TGA from the top right', tga({ descriptor: 48 }, bgr(GREEN, RED, WHITE, BLUE))],
  ['TGA from the bottom left', tga({ descriptor: 0 }, bgr(BLUE, WHITE, RED, GREEN))],
  ['TGA from the bottom right', tga({ descriptor: 16 }, bgr(WHITE, BLUE, GREEN, RED))],
  ['TGA with zeros for alpha', tga({ depth: 32, descriptor: 40 }, bgrx(RED, GREEN, BLUE, WHITE))],
  ['15-bit TGA', tga({ depth: 15 }, shorts(0x7c00, 0x3e0, 0x801f, 0x7fff))],
  ['TGA with a packet across rows', tga({ type: 10 }, [2], bgr(RED, GREEN, BLUE), [128], bgr(WHITE))],
  [
    'TGA with a palette from 5',
    tga({ type: 1, depth: 8, map: [5, 4, 24] }, bgr(WHITE, BLUE, GREEN, RED), [8, 7, 6, 5]),
  ],
  ['24-bit BMP', bmp({}, [...bgr(BLUE, WHITE), 0, 0, ...bgr(RED, GREEN)])],
  ['32-bit BMP from the top', bmp({ depth: 32, height: -2 }, bgrx(RED, GREEN, BLUE, WHITE))],
  ['16-bit BMP', bmp({ depth: 16 }, shorts(0x1f, 0x7fff, 0x7c00, 0x3e0))],
  [
    '565 BMP',
    bmp({ depth: 16, compression: 3, extra: words(0xf800, 0x7e0, 0x1f) }, shorts(0x1f, 0xffff, 0xf800, 0x7e0)),
  ],
  ['4-bit BMP', bmp({ depth: 4, extra: PALETTE }, words(0x23, 0x01))],
  ['OS/2 BMP', bmp({ size: 12, depth: 8, extra: joined(bgr(RED, GREEN, BLUE, WHITE)) }, words(0x0302, 0x0100))],
  ['RLE8 BMP with a jump', bmp({ depth: 8, compression: 1, extra: PALETTE }, [1, 2, 1, 3, 0, 0, 0, 2, 1, 0, 1, 1])],
  ['RLE4 BMP', bmp({ depth: 4, compression: 2, extra: PALETTE }, [0, 3, 0x23, 0, 0, 0, 2, 0x01, 0, 1])],
])('%s', async (_, bytes) => expect(await texelsOf(bytes)).toEqual(SQUARE));

const RED_TO_BLUE = joined(shorts(0xf800, 0x001f), [0b0100, 0b1110, 0, 0]);
const ramp = (...alphas) =>
  [RED, BLUE, [170, 0, 85], [85, 0, 170]].flatMap((color, index) => [...color.slice(0, 3), alphas[index]]);
/** From 140 to 0 in steps of 20: the first, the second, the third and the last choice. */
const CHANNEL = [140, 0, 0b001000, 0b1010_0000, 0b11, 0, 0, 0];
const PAIR = [1, 2, 3, 4, 5, 6, 7, 8];

test.each([
  ['grey TGA runs', tga({ type: 11, depth: 16, height: 1 }, [129, 9, 7]), [9, 9, 9, 7, 9, 9, 9, 7]],
  ['TGA alpha that is not declared', tga(onePixel, [3, 2, 1, 9]), [1, 2, 3, 9]],
  ['TGA alpha that is disowned', tga(onePixel, [3, 2, 1, 9], tgaFooter(2)), [1, 2, 3, 255]],
  ['premultiplied TGA', tga(onePixel, [30, 20, 10, 51], tgaFooter(4)), [50, 100, 150, 51]],
  [
    'V5 BMP',
    bmp({ ...onePixel, size: 124, compression: 3, extra: words(0xff000000, 0xff0000, 0xff00, 0xff) }, [4, 3, 2, 1]),
    [1, 2, 3, 4],
  ],
  ['BC1', dds('DXT1', RED_TO_BLUE), ramp(255, 255, 255, 255)],
  [
    'BC1 with a clear texel',
    dds('DXT1', joined(shorts(0x001f, 0xf800), [0b0100, 0b1110, 0, 0])),
    [...BLUE, ...RED, 128, 0, 128, 255, 0, 0, 0, 0],
  ],
  ['BC2', dds('DXT3', joined(shorts(0x21, 0xf3, 0, 0), RED_TO_BLUE)), ramp(17, 34, 51, 255)],
  ['BC3', dds('DXT5', joined(CHANNEL, RED_TO_BLUE)), ramp(140, 0, 120, 20)],
  ['BC4', dds('ATI1', CHANNEL), [140, 0, 120, 20].flatMap((grey) => [grey, grey, grey, 255])],
  ['BC5', dds('ATI2', joined(words(204, 0, 128, 0)), 1), [204, 128, 229, 255]],
  ['plain KTX2', ktx2(43, 0, PAIR), PAIR],
  ['KTX2 in BGR, with zlib', ktx2(30, 3, deflateSync(joined(bgr(RED, BLUE))), 6), [...RED, ...BLUE]],
  ['KTX2 with zstd', ktx2(37, 2, joined(words(0xfd2fb528), [0x20, 8, 0x41, 0, 0], PAIR), 8), PAIR],
  [
    'TIFF with associated alpha',
    tiff({ channels: 4, bits: 8, alpha: 1 }, joined([10, 20, 30, 51])),
    [50, 100, 150, 51],
  ],
])('%s', async (_, bytes, texels) => expect(await texelsOf(bytes)).toEqual(texels));

test('each 16-bit value takes the nearest byte', async () => {
  const values = Array.from({ length: 16_384 }, (_, index) => index * 4 + (index % 4));
  const { texels } = await decode(tiff({}, shorts(...values)));
  expect(values.filter((value, index) => texels[4 * index] !== Math.round(value / 257))).toEqual([]);
});

describe.each([
  ['srgb', 188],
  ['linear', 128],
])('floats in a %s slot', (colorSpace, half) => {
  test.each([
    ['OpenEXR', exr([{ B: NaN, G: 7, R: 0.5 }]), [half, 255, 0, 255]],
    ['Radiance', radiance('-Y 1 +X 1', [32, 128, 0, 130]), [half, 255, 0, 255]],
    ['float TIFF', tiff({ channels: 3, bits: 32, format: 3 }, floats(0.5, 7, -1)), [half, 255, 0, 255]],
    ['grey half TIFF', tiff({ format: 3 }, shorts(0x3800)), [half, half, half, 255]],
  ])('%s', async (_, bytes, texel) => expect(await texelsOf(bytes, { colorSpace })).toEqual(texel));
});

test("an EXR's colour is divided by its alpha, and its data is not", async () => {
  const bytes = exr([{ A: 0.25, Y: 0.25 }]);
  expect(await texelsOf(bytes)).toEqual([255, 255, 255, 64]);
  expect(await texelsOf(bytes, { colorSpace: 'linear' })).toEqual([64, 64, 64, 64]);
});

test.each([
  ['a TGA that promises too much', tga({ width: 16_000, height: 16_000 }, [0]), /promises 768,000,020 bytes/],
  ['TGA runs that end early', tga({ type: 10, width: 16_000, height: 16_000 }, [255, 0, 0, 0]), /cut short/],
  ['a BMP that promises too much', bmp({ width: 16_000, height: 16_000 }, [0]), /cut short/],
  [
    'BMP runs that promise too much',
    bmp({ depth: 8, compression: 1, width: 16_000, height: 16_000 }, [0, 1]),
    /cut short/,
  ],
  ['a DDS that promises too much', dds('DXT1', RED_TO_BLUE, 16_000), /cut short/],
  ['a PNG that promises too much', png(2000, 2000, []).subarray(0, 200), /promises more/],
  ['a KTX2 that promises too much', ktx2(37, 2, [0], 2 ** 30), /damaged/],
  ['BC7', dds('DX10', words(98, 3, 0, 1, 0)), /DDS image in BC7.*Save it as PNG/],
  ['a signed TIFF', tiff({ format: 2 }, shorts(1)), /signed/],
  ['a PSD', joined('8BPS\0\x01'), /Photoshop.*Save it as PNG/],
  ['an SVG', joined('<?xml version="1.0"?>\n<svg/>'), /SVG/],
  ['a web page', joined('\n<!DOCTYPE html>'), /web page/],
  ['text', joined('nothing but some words in a file'), /no image format/],
])('%s is refused', (_, bytes, cause) => expect(decode(bytes)).rejects.toThrow(cause));
