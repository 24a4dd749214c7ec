import { deflateSync } from 'node:zlib';
import { test } from 'vitest';
import { fuzz } from '../testing/fuzz';
import { bmp, dds, decode, joined, ktx2, tga, words } from '../testing/tiny-images';

const noise = (length) => Buffer.from(Array.from({ length }, (_, index) => index * 37));

test.each([
  ['TGA', tga({ depth: 32 }, noise(16), words(0, 0), 'TRUEVISION-XFILE.\0')],
  ['TGA with a palette and runs', tga({ type: 9, depth: 8, map: [0, 2, 16] }, noise(4), [129, 1, 1, 0, 1])],
  ['BMP with bit fields', bmp({ size: 108, depth: 16, compression: 3, extra: words(15, 240, 3840, 61_440) }, noise(8))],
  ['BMP with runs', bmp({ depth: 4, compression: 2, width: 4, extra: noise(8) }, [0, 3, 1, 0, 0, 2, 0, 1, 1, 1, 0, 1])],
  ['OS/2 BMP', bmp({ size: 12, depth: 1, extra: noise(6) }, noise(8))],
  ['DDS', dds('DX10', joined(words(77, 3, 0, 1, 0), noise(64)), 7)],
  ['KTX2', ktx2(37, 3, deflateSync(noise(8)), 8)],
  ['KTX2 with zstd', ktx2(37, 2, joined(words(0xfd2fb528), [0x20, 8, 0x41, 0, 0], noise(8)), 8)],
])('%s', (_, sample) => fuzz(sample, decode));
