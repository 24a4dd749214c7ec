// Parsers for the values of flags. What they throw, commander prints after the flag's name.
import { InvalidArgumentError } from 'commander';
import { SETTING_RANGES } from '../document/document';
import { fileExtension } from '../document/file-kinds';
import type { Vec3 } from '../document/vector';
import { IMAGE_EXTENSIONS } from '../engine/image-output';
import { MAX_FRAME_SIDE } from '../protocol/frames';

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LARGEST_VALUE = 1e15;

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
  throw new InvalidArgumentError('The name must end in .png or .exr.');
}
