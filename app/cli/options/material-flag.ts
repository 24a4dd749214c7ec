// --material [PRESET:]KEY=VALUE:..., with lengths in the file's own unit and angles in degrees.
import { InvalidArgumentError } from 'commander';
import { PRESETS, type Preset } from '../../document/edits/presets';
import { namesOf } from '../../document/fields';
import {
  LAYER_DEFAULTS,
  MATERIAL_RANGES,
  PLAIN_VALUES,
  type MaterialNumber,
  type MaterialValues,
} from '../../document/material';
import { toDegrees, toRadians } from '../../document/rotation';
import { materialValues } from '../../document/schemas';
import { SUBSURFACE_SCALE_RANGE } from '../../document/subsurface';
import { colorUpTo, LARGEST_VALUE, numberFrom } from '../flag-values';

export interface MaterialFlag {
  preset?: Preset;
  /** As `namePattern` takes it. */
  name?: string;
  values: Partial<MaterialValues>;
  /** The longest radius under the surface, over the object's size. */
  subsurfaceScale?: number;
}

type ValueName = keyof MaterialValues;

const USUAL: MaterialValues = { ...PLAIN_VALUES, ...LAYER_DEFAULTS };
const ANGLES: ValueName[] = ['anisotropyRotation', 'cuticleTilt'];

/** "baseColor" as "base-color", and "Blond hair" as "blond-hair". */
const dashed = (name: string): string => name.replace(/ |(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase();
const isNumber = (name: ValueName): name is MaterialNumber => name in MATERIAL_RANGES;

function parseNumber(name: MaterialNumber, text: string): number {
  const { min, max } = MATERIAL_RANGES[name];
  if (!ANGLES.includes(name)) return numberFrom(min, max)(text);
  return toRadians(numberFrom(Math.ceil(toDegrees(min)), Math.floor(toDegrees(max)))(text));
}

function parseValue(name: ValueName, text: string): unknown {
  if (isNumber(name)) return parseNumber(name, text);
  const usual = USUAL[name];
  if (typeof usual === 'string') return text;
  if (typeof usual === 'boolean') {
    if (text !== 'on' && text !== 'off') throw new Error('Give on or off.');
    return text === 'on';
  }
  if (text.startsWith('#')) return colorUpTo(1)(text);
  const numbers = text.split(',').map(numberFrom(0, LARGEST_VALUE));
  return numbers.length === 1 ? usual.map(() => numbers[0]) : numbers;
}

function withSetting(flag: MaterialFlag, key: string, text: string): MaterialFlag {
  if (key === 'name') return { ...flag, name: text };
  if (dashed(key) === 'subsurface-scale')
    return { ...flag, subsurfaceScale: numberFrom(SUBSURFACE_SCALE_RANGE.min, SUBSURFACE_SCALE_RANGE.max)(text) };
  const name = namesOf(USUAL).find((known) => dashed(known) === dashed(key));
  if (!name) throw new Error(`The keys are name, ${namesOf(USUAL).map(dashed).join(', ')} and subsurface-scale.`);
  const { data, error } = materialValues.safeParse({ [name]: parseValue(name, text) });
  if (error) throw new Error(`${error.issues[0].message}.`);
  return { ...flag, values: { ...flag.values, ...data } };
}

function parsePreset(word: string): Preset {
  const preset = PRESETS.find(({ name }) => dashed(name) === dashed(word));
  if (preset) return preset;
  const names = PRESETS.map(({ name }) => dashed(name)).join(', ');
  throw new InvalidArgumentError(`Start with a value such as roughness=0.2, or with one of ${names}.`);
}

export function parseMaterial(text: string, earlier: MaterialFlag[] = []): MaterialFlag[] {
  const settings = text.split(':');
  let flag: MaterialFlag = {
    values: {},
    ...(!settings[0].includes('=') && { preset: parsePreset(settings.shift()!) }),
  };
  for (const setting of settings) {
    const [key, ...value] = setting.split('=');
    try {
      flag = withSetting(flag, key, value.join('='));
    } catch (error) {
      throw new InvalidArgumentError(`In "${setting}": ${(error as Error).message}`);
    }
  }
  return [...earlier, flag];
}
