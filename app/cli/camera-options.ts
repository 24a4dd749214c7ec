import { Option, type Command } from 'commander';
import { integerFrom, LARGEST_VALUE, numberFrom, parseLength, parsePoint } from './flag-values';
import type { CameraFlags } from './render-camera';

export function addCameraOptions(command: Command): Command {
  return command
    .optionsGroup('Camera (by default it frames the scene):')
    .addOption(
      new Option('--camera <n>', "one of the file's cameras, from 0")
        .argParser(integerFrom(0, 1_000_000))
        .conflicts(['lookFrom', 'lookAt']),
    )
    .option('--look-from <x,y,z>', "the camera's position, in the file's coordinates", parsePoint)
    .option('--look-at <x,y,z>', 'the point in the middle of the image', parsePoint)
    .option('--fov <degrees>', 'vertical field of view', numberFrom(0.001, 179));
}

/** Only `render` has these. */
export function addLensOptions(command: Command): Command {
  const parseDistance = numberFrom(1 / LARGEST_VALUE, LARGEST_VALUE);
  return command
    .addOption(
      new Option(
        '--orthographic [height]',
        'no perspective (default height: as much as --fov shows at the target)',
      ).argParser(parseDistance),
    )
    .addOption(
      new Option('--aperture <radius>', 'of the lens, for depth of field').argParser(parseLength).conflicts('fStop'),
    )
    .option('--f-stop <n>', 'the same, as on a full-frame camera', numberFrom(0.01, 1000))
    .option('--focus <distance|x,y,z>', 'what is sharp (default: the target)', (text) =>
      text.includes(',') ? parsePoint(text) : parseDistance(text),
    );
}

export function checkCameraFlags({ lookFrom, lookAt, aperture, fStop, focus }: CameraFlags, command: Command): void {
  if (focus !== undefined && (aperture ?? fStop) === undefined)
    command.error('error: --focus goes with --aperture or --f-stop');
  if (!lookFrom !== !lookAt) command.error('error: --look-from and --look-at go together');
  if (lookFrom?.every((value, axis) => value === lookAt?.[axis]))
    command.error('error: --look-from and --look-at must differ');
}
