import { Option, type Command } from 'commander';
import { integerFrom, numberFrom, parsePoint } from './flag-values';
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

export function checkCameraFlags({ lookFrom, lookAt }: CameraFlags, command: Command): void {
  if (!lookFrom !== !lookAt) command.error('error: --look-from and --look-at go together');
  if (lookFrom?.every((value, axis) => value === lookAt?.[axis]))
    command.error('error: --look-from and --look-at must differ');
}
