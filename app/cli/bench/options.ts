// The flags that several benchmarks take.
import { join } from 'node:path';
import { Option } from 'commander';
import type { Vec3 } from '../../document/vector';
import { parseSize } from '../flag-values';
import { INSTALL_DIRECTORY } from '../install-directory';
import { checkOutputPaths } from '../output-paths';
import type { CameraFlags } from '../render-camera';
import type { ReportFlags } from './report';

export const sizeOption = (): Option =>
  new Option('--size <WxH>', 'in pixels (default: 1920x1080, or 480x270 on the CPU)').argParser(parseSize);

export const BUNDLED_SCENE = join(INSTALL_DIRECTORY, 'showcase.glb');

/** With no file it is the bundled scene, through its own camera unless the flags give another. */
export function sceneAndCamera(
  file: string | undefined,
  { camera, lookFrom }: CameraFlags,
): { scene: string; camera?: number } {
  if (file !== undefined) return { scene: file, camera };
  return { scene: BUNDLED_SCENE, camera: lookFrom ? camera : (camera ?? 0) };
}

/** Before the long run. Of `inputs`, only the paths count, and not a colour or a flag that was left out. */
export function checkReportPath({ out }: ReportFlags, ...inputs: (string | Vec3 | undefined)[]): void {
  const paths = inputs.filter((input) => typeof input === 'string');
  if (out !== undefined) checkOutputPaths([out], paths);
}
