// Parsers for the values of flags. What they throw, commander prints after the flag's name.
import { InvalidArgumentError } from 'commander';
import { SETTING_RANGES } from '../document/document';
import { fileExtension } from '../document/file-kinds';
import type { Vec3 } from '../document/vector';
import { IMAGE_EXTENSIONS, IMAGE_NAME_RULE } from '../engine/image-output';
import { srgbToLinear } from '../document/color';
import { MAX_FRAME_SIDE } from '../protocol/frames';

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
export const LARGEST_VALUE = 1e15;

const toNumber = (text: string): number => (DECIMAL.test(text.trim()) ? Number(text) : NaN);

export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
  };
}

export function integerFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** One number or more, with commas between, for the first of these names. */
export function numbersFrom<Name extends string>(
  ranges: Record<Name, { min: number; max: number }>,
): (text: string) => Partial<Record<Name, number>> {
  const names = Object.keys(ranges) as Name[];
  const fits = (value: number, name?: Name) => name && value >= ranges[name].min && value <= ranges[name].max;
  return (text) => {
    const values = text.split(',').map(toNumber);
    if (values.every((value, at) => fits(value, names[at]))) {
      return Object.fromEntries(values.map((value, at) => [names[at], value])) as Partial<Record<Name, number>>;
    }
    const [first, ...others] = names.map((name) => `${name} from ${ranges[name].min} to ${ranges[name].max}`);
    throw new InvalidArgumentError(`Give ${first}, and perhaps ${others.join(' and ')}, with commas between.`);
  };
}

/** Linear R,G,B, or sRGB as #RRGGBB. */
export function colorUpTo(max: number): (text: string) => Vec3 {
  return (text) => {
    const bytes = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text)?.slice(1);
    const values = bytes?.map((byte) => srgbToLinear(parseInt(byte, 16) / 255)) ?? text.split(',').map(toNumber);
    if (values.length === 3 && values.every((value) => value >= 0 && value <= max)) return values as Vec3;
    throw new InvalidArgumentError(`Give a colour as #RRGGBB, or as three numbers from 0 to ${max}, such as 1,0.5,0.`);
  };
}

export const parseLength = numberFrom(0, LARGEST_VALUE);
export const parseSamples = integerFrom(SETTING_RANGES.sampleLimit.min, SETTING_RANGES.sampleLimit.max);
export const parseBounces = integerFrom(SETTING_RANGES.bounces.min, SETTING_RANGES.bounces.max);

export interface Size {
  width: number;
  height: number;
}

export function parseSize(text: string): Size {
  const [width, height] = /^(\d+)[x×](\d+)$/i.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_FRAME_SIDE) return { width, height };
  throw new InvalidArgumentError(`Give a width and a height from 1 to ${MAX_FRAME_SIDE}, such as 1920x1080.`);
}

export function parsePoint(text: string): Vec3 {
  const values = text.split(',').map(toNumber);
  if (values.length === 3 && values.every((value) => Math.abs(value) <= LARGEST_VALUE)) return values as Vec3;
  throw new InvalidArgumentError('Give three numbers with commas between, such as 0,1.5,-4.');
}

/** A file's path, or a radiance. */
export function parseEnvironment(text: string): string | Vec3 {
  const values = text.split(',').map(toNumber);
  if (values.every(Number.isNaN) && text !== '') return text;
  if (values.some(Number.isNaN) && /^[a-z]/.test(fileExtension(text))) return text;
  if (values.length === 3 && values.every((value) => value >= 0 && value <= LARGEST_VALUE)) return values as Vec3;
  throw new InvalidArgumentError('Give an .hdr or .exr file, or three numbers that are not negative, such as 1,1,1.');
}

export function parseImagePath(text: string): string {
  if (IMAGE_EXTENSIONS.some((extension) => extension === fileExtension(text))) return text;
  throw new InvalidArgumentError(`The name ${IMAGE_NAME_RULE}.`);
}
