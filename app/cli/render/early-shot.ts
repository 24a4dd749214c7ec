// Some commands now mean another image than they did in an earlier release, whose checkpoints must still open.
import { LAYER_DEFAULTS, type Material, type TextureRole } from '../../document/material';
import { shutterSecondsOf } from '../../document/motion';
import { loadScene } from '../load-scene';
import { chooseMotion } from '../options/motion-options';
import { hasPointFlags } from '../options/point-options';
import type { RenderFlags } from './flags';
import { loadShot, type Shot } from './shot';

export interface EarlyShot {
  shot: Shot;
  /** It completes "was begun with". */
  difference: string;
}

const EARLY_ROLES: TextureRole[] = [
  ...(['baseColor', 'opacity', 'metallic', 'roughness'] as const),
  ...(['normal', 'emissive', 'specular', 'specularColor'] as const),
];

function withoutLayers(material: Material): Material {
  const textures = Object.entries(material.textures).filter(([role]) => EARLY_ROLES.some((early) => early === role));
  return { ...material, ...LAYER_DEFAULTS, textures: Object.fromEntries(textures) };
}

/**
 * What each earlier release would have rendered, the latest first. Whatever a later flag asks for stays in the shot, or
 * ends the list, so that no such flag is ignored.
 */
export async function* earlyShots(file: string, wanted: Shot, given: RenderFlags): AsyncGenerator<EarlyShot> {
  // No earlier release had these.
  if (shutterSecondsOf(chooseMotion(given)) > 0 || given.material || given.frames || given.sampleRange) return;
  if (wanted.scene.meshes.some(({ volume, strands }) => volume ?? strands?.widthScale)) return;
  const flags = { ...given, beforeStrands: true };
  let { shot } = await loadShot(file, flags, () => undefined);
  yield { shot, difference: 'no curves and no scattering' };
  if (shot.scene.meshes.some(({ cloud }) => cloud)) {
    if (hasPointFlags(flags) || flags.neighbours !== undefined) return;
    ({ shot } = await loadShot(file, { ...flags, beforePoints: true }, () => undefined));
    yield { shot, difference: 'no point clouds' };
  }
  const { filter, light, fileLightMultiplier, fileLightRadius } = flags;
  if ([light, fileLightMultiplier, fileLightRadius, flags.project].some((flag) => flag !== undefined)) return;
  const scene = await loadScene(file, { ...flags, beforeLayers: true, beforePoints: true });
  yield {
    shot: {
      scene: { ...scene, materials: scene.materials.map(withoutLayers), lights: [] },
      environment: shot.environment,
      view: { ...shot.view, pixelFilter: filter ?? 'tent' },
    },
    difference: 'a tent filter, no material layers and no file lights',
  };
}
