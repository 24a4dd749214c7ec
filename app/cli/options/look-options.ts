// The flags of `render` that make up a Look.
import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  DEFAULT_LOOK,
  LOOK_RANGES,
  PIXEL_FILTERS,
  type Look,
  type LookNumber,
  type PixelFilter,
} from '../../document/look';
import type { Scene } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { colorUpTo, numberFrom, numbersFrom, parseLength } from '../flag-values';
import { addDisplayOptions, VIEW_TRANSFORMS, type DisplayFlags } from './display-options';
import { parseLight, placeLights, type LightFlag } from './light-flag';

export interface LookFlags extends DisplayFlags {
  envRotation?: number;
  envStrength?: number;
  sky?: true | { elevation?: number; azimuth?: number; haze?: number };
  backdrop?: Partial<Pick<Look, 'backdrop' | 'backdropColor'>>;
  fileLights: boolean;
  fileLightMultiplier?: number;
  fileLightRadius?: number;
  light?: LightFlag[];
  ground?: boolean;
  groundReflection?: number;
  groundRoughness?: number;
  fog?: boolean | { thickness?: number; height?: number; anisotropy?: number };
  fogColor?: Vec3;
  filter?: PixelFilter;
  clamp?: number;
  noiseTarget?: number;
  denoise?: boolean;
}

const within = (name: LookNumber) => numberFrom(LOOK_RANGES[name].min, LOOK_RANGES[name].max);

const parseSky = numbersFrom({
  elevation: LOOK_RANGES.sunElevationDegrees,
  azimuth: LOOK_RANGES.sunAzimuthDegrees,
  haze: LOOK_RANGES.haze,
});

const parseFog = numbersFrom({
  thickness: LOOK_RANGES.fogThickness,
  height: LOOK_RANGES.fogHeight,
  anisotropy: LOOK_RANGES.fogAnisotropy,
});

function parseBackdrop(text: string): LookFlags['backdrop'] {
  if (text === 'environment' || text === 'blurred' || text === 'transparent') return { backdrop: text };
  try {
    return { backdrop: 'color', backdropColor: colorUpTo(1)(text) };
  } catch (error) {
    throw new InvalidArgumentError(`${(error as Error).message} Or give environment, blurred or transparent.`);
  }
}

function addLightOptions(command: Command): Command {
  const { sunElevationDegrees, sunAzimuthDegrees, haze } = DEFAULT_LOOK;
  const usualSky = [sunElevationDegrees, sunAzimuthDegrees, haze].join(',');
  const groundOption = (flags: string, help: string, name: LookNumber) =>
    new Option(flags, `${help} (default: ${DEFAULT_LOOK[name]})`).argParser(within(name)).implies({ ground: true });
  return command
    .optionsGroup('Light and setting:')
    .addOption(
      new Option('--sky [elevation,azimuth,haze]', `a sun and sky in the environment's place (default: ${usualSky})`)
        .argParser(parseSky)
        .conflicts('env'),
    )
    .option('--env-rotation <degrees>', 'turns the environment or the sky', within('environmentRotationDegrees'))
    .option('--env-strength <factor>', 'multiplies it', within('environmentStrength'))
    .option('--backdrop <what>', 'environment, blurred, transparent, R,G,B or #RRGGBB', parseBackdrop)
    .option('--no-file-lights', "leave out the file's lights")
    .option('--file-light-multiplier <factor>', "multiplies the file's lights", within('fileLightMultiplier'))
    .option('--file-light-radius <length>', 'softens their shadows', parseLength)
    .option('--light <kind:key=value>', 'add a point, spot, sun, rectangle or disc light; may be repeated', parseLight)
    .option('--ground', "catch shadows on a plane under the scene's lowest point")
    .addOption(groundOption('--ground-reflection <0..1>', 'how much the ground reflects', 'groundReflection'))
    .addOption(groundOption('--ground-roughness <0..1>', 'how blurred that is', 'groundRoughness'));
}

function addFogOptions(command: Command): Command {
  const usual = [DEFAULT_LOOK.fogThickness, DEFAULT_LOOK.fogHeight, DEFAULT_LOOK.fogAnisotropy].join(',');
  return command
    .option('--fog [thickness,height,anisotropy]', `a haze, measured by the scene's size (default: ${usual})`, parseFog)
    .option('--no-fog', 'leave it out, even if a project has it')
    .addOption(
      new Option('--fog-color <color>', 'R,G,B or #RRGGBB (default: white)')
        .argParser(colorUpTo(1))
        .implies({ fog: true }),
    );
}

export function addLookOptions(command: Command): Command {
  addFogOptions(addLightOptions(command))
    .optionsGroup('Noise and colour:')
    .option('--denoise', 'with Open Image Denoise (default: for the lit image in a PNG or JPEG)')
    .option('--no-denoise', 'save the image as it was traced')
    .option('--noise-target <share>', 'stop where noise is under this; 0.01 is hard to see', within('noiseTarget'))
    .option('--clamp <radiance>', 'the most that a path may bring after two bounces', within('fireflyClamp'))
    .addOption(new Option('--filter <name>', 'the pixel filter (default: gaussian)').choices(PIXEL_FILTERS));
  return addDisplayOptions(command);
}

export function checkLookFlags(flags: LookFlags & { reference?: boolean }, command: Command): void {
  const { denoise, noiseTarget, clamp, ground, filter = 'box' } = flags;
  const biases = { '--denoise': denoise, '--noise-target': noiseTarget, '--clamp': clamp, '--ground': ground };
  const [bias] = Object.entries({ ...biases, [`--filter ${filter}`]: filter !== 'box' }).find(([, isOn]) => isOn) ?? [];
  if (flags.reference && bias) command.error(`error: ${bias} cannot be used with --reference, which is unbiased`);
  if (!flags.fileLights && (flags.fileLightMultiplier ?? flags.fileLightRadius) !== undefined)
    command.error('error: --file-light-multiplier and --file-light-radius cannot be used with --no-file-lights');
}

/** Whether to denoise is left to the caller, since its default follows from the kind of image. */
export function chooseLook(scene: Scene, flags: LookFlags & { env?: unknown }, base = DEFAULT_LOOK): Look {
  const sun = flags.sky === true ? {} : flags.sky;
  const fog = typeof flags.fog === 'object' ? flags.fog : {};
  const given: Partial<Look> = {
    environmentRotationDegrees: flags.envRotation,
    environmentStrength: flags.envStrength,
    ...{
      sky: sun !== undefined || (base.sky && flags.env === undefined),
      sunElevationDegrees: sun?.elevation,
      sunAzimuthDegrees: sun?.azimuth,
      haze: sun?.haze,
    },
    ...flags.backdrop,
    fileLights: flags.fileLights && base.fileLights,
    fileLightMultiplier: flags.fileLightMultiplier,
    fileLightRadius: flags.fileLightRadius && flags.fileLightRadius * scene.metresPerUnit,
    addedLights: [...base.addedLights, ...placeLights(flags.light ?? [], scene)],
    ...{ ground: flags.ground, groundReflection: flags.groundReflection, groundRoughness: flags.groundRoughness },
    ...{ fog: flags.fog && true, fogColor: flags.fogColor },
    ...{ fogThickness: fog.thickness, fogHeight: fog.height, fogAnisotropy: fog.anisotropy },
    viewTransform: flags.viewTransform && VIEW_TRANSFORMS[flags.viewTransform],
    ...{ whiteKelvin: flags.whiteBalance?.kelvin, whiteTint: flags.whiteBalance?.tint },
    ...{ pixelFilter: flags.filter, fireflyClamp: flags.clamp, noiseTarget: flags.noiseTarget },
  };
  return { ...base, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}
