// The flags that turn a film into a PNG or a JPEG.
import { Option, type Command } from 'commander';
import { NEUTRAL_WHITE, type Display, type ViewTransform } from '../../document/display';
import { fileExtension } from '../../document/file-kinds';
import { LOOK_RANGES } from '../../document/look';
import { numberFrom, numbersFrom } from '../flag-values';
import { printWarning } from '../output';

export const VIEW_TRANSFORMS = {
  'pbr-neutral': 'pbrNeutral',
  agx: 'agx',
  aces: 'aces',
  srgb: 'srgb',
} satisfies Record<string, ViewTransform>;

export interface DisplayFlags {
  exposure?: number;
  viewTransform?: keyof typeof VIEW_TRANSFORMS;
  whiteBalance?: { kelvin?: number; tint?: number };
}

/** In `merge` the defaults are the parts' own, so its help names none. */
export function addDisplayOptions(command: Command, { namesDefaults = true } = {}): Command {
  const help = (text: string, usual: string): string => (namesDefaults ? `${text} (default: ${usual})` : text);
  return command
    .option('--exposure <stops>', help('of a PNG or JPEG', 'metered; 0 with --reference'), numberFrom(-64, 64))
    .addOption(
      new Option('--view-transform <name>', help('of a PNG or JPEG', 'pbr-neutral')).choices(
        Object.keys(VIEW_TRANSFORMS),
      ),
    )
    .option(
      '--white-balance <kelvin,tint>',
      help('the light that looks white in a PNG or JPEG', '6500,0'),
      numbersFrom({ kelvin: LOOK_RANGES.whiteKelvin, tint: LOOK_RANGES.whiteTint }),
    );
}

export function warnOfDisplayFlags({ exposure, viewTransform, whiteBalance }: DisplayFlags, out: string): void {
  if (fileExtension(out) !== 'exr') return;
  const flags = { '--exposure': exposure, '--view-transform': viewTransform, '--white-balance': whiteBalance };
  for (const [flag, value] of Object.entries(flags)) {
    if (value !== undefined) printWarning(`${flag} has no effect on an EXR file.`);
  }
}

export function withDisplayFlags(display: Display, { exposure, viewTransform, whiteBalance }: DisplayFlags): Display {
  return {
    ...display,
    exposureStops: exposure ?? display.exposureStops,
    viewTransform: viewTransform ? VIEW_TRANSFORMS[viewTransform] : display.viewTransform,
    whiteBalance: { ...NEUTRAL_WHITE, ...display.whiteBalance, ...whiteBalance },
  };
}
