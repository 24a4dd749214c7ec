import { isTga } from './decode-tga';

export type ImageFormat = 'sharp' | 'ktx2' | 'exr' | 'radiance' | 'bmp' | 'dds' | 'tga';

const SNIFFED_BYTES = 256;

/** How files start, with "?" for any byte. Nothing else reaches sharp, whose SVG could name other files. */
const READ: [ImageFormat, string[]][] = [
  ['sharp', ['\x89PNG', '\xff\xd8\xff', 'RIFF????WEBP', 'GIF8', 'II*\0', 'MM\0*', 'II+\0', 'MM\0+']],
  ['ktx2', ['«KTX 20»']],
  ['exr', ['v/1\x01']],
  ['bmp', ['BM']],
  ['dds', ['DDS ']],
];

const NOT_READ: [string, string[]][] = [
  ['a Photoshop document', ['8BPS']],
  ['a GIMP document', ['gimp xcf']],
  ['a KTX 1 image', ['«KTX 11»']],
  ['a bare Basis Universal image', ['sB\x13\0']],
  ['a JPEG 2000 image', ['\0\0\0\x0cjP  ', '\xff\x4f\xff\x51']],
  ['a JPEG XL image', ['\0\0\0\x0cJXL ', '\xff\x0a']],
  ['a HEIC image', ['????ftyphei', '????ftyphev', '????ftypmif1']],
  ['a video', ['????ftyp', 'RIFF????AVI ']],
  ['an SGI image', ['\x01\xda']],
  ['an IFF image', ['FOR4', 'FORM']],
  ['a PCX image', ['\x0a\x05\x01']],
  ['a Netpbm image', ['P1', 'P2', 'P3', 'P4', 'P5', 'P6', 'P7', 'PF', 'Pf']],
];

function refusal(start: string, name: string | undefined): string {
  if (start === '') return 'the file is empty';
  if (/<(!doctype html|html)/i.test(start)) return 'it is a saved web page, not an image';
  const kind = name ?? (/<svg|<!doctype svg/i.test(start) ? 'an SVG drawing' : undefined);
  return kind
    ? `it is ${kind}, which is not read. Save it as PNG`
    : 'it is damaged, or in no image format that is read';
}

/** By content alone. Refuses a format that is not read, by its name if that is known. */
export function imageFormatOf(bytes: Buffer): ImageFormat {
  const start = bytes.toString('latin1', 0, SNIFFED_BYTES);
  const fits = (magic: string): boolean => [...magic].every((char, at) => char === '?' || char === start[at]);
  const find = <T>(table: [T, string[]][]): T | undefined => table.find(([, magics]) => magics.some(fits))?.[0];
  if (start.startsWith('#?')) return 'radiance';
  if (/^.{4}ftyp(.{4}){0,8}avi[fs]/s.test(start)) return 'sharp';
  const format = find(READ) ?? (isTga(bytes) ? 'tga' : undefined);
  if (format) return format;
  throw new Error(refusal(start, find(NOT_READ)));
}
