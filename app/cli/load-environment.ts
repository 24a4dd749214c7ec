import { join } from 'node:path';
import { cachePathsOf, type Environment, type Scene } from '../document/scene';
import type { Vec3 } from '../document/vector';
import { importEnvironment } from '../import';
import { INSTALL_DIRECTORY } from './install-directory';

export const STUDIO_LIGHT = join(INSTALL_DIRECTORY, 'studio.hdr');

/** `light` is a map's path or a radiance. Making room for a map in the cache leaves the scene's files alone. */
export async function loadEnvironment(
  light: string | Vec3,
  scene: Scene,
  onWarning?: (text: string) => void,
): Promise<Environment> {
  if (typeof light !== 'string') return { map: null, color: light };
  const keep = cachePathsOf(scene);
  return { map: await importEnvironment(light, { keep, onWarning }), color: [1, 1, 1] };
}
