// The first release with checkpoints had no material layers, no lights and only a tent filter. Its commands now mean
// another image, but its checkpoints must still open.
import { LAYER_DEFAULTS, type Material, type TextureRole } from '../document/material';
import { loadScene } from './load-scene';
import type { RenderFlags } from './render-flags';
import type { Shot } from './render-shot';

const EARLY_ROLES: TextureRole[] = [
  ...(['baseColor', 'opacity', 'metallic', 'roughness'] as const),
  ...(['normal', 'emissive', 'specular', 'specularColor'] as const),
];

function withoutLayers(material: Material): Material {
  const textures = Object.entries(material.textures).filter(([role]) => EARLY_ROLES.some((early) => early === role));
  return { ...material, ...LAYER_DEFAULTS, textures: Object.fromEntries(textures) };
}

/**
 * What that release would have rendered. Whatever a later flag asks for stays in the shot, or makes it null, so that no
 * such flag is ignored.
 */
export async function earlyShot(file: string, shot: Shot, flags: RenderFlags): Promise<Shot | null> {
  const { environment, view } = shot;
  const { filter, light, fileLightMultiplier, fileLightRadius } = flags;
  if ([light, fileLightMultiplier, fileLightRadius, flags.project].some((flag) => flag !== undefined)) return null;
  const scene = await loadScene(file, { ...flags, beforeLayers: true });
  return {
    scene: { ...scene, materials: scene.materials.map(withoutLayers), lights: [], pointStyle: shot.scene.pointStyle },
    environment,
    view: { ...view, pixelFilter: filter ?? 'tent' },
  };
}
