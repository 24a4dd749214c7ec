// What both renderers draw: a file's geometry in grey plastic, under a white sky and one sun.
import type { DirectionalLight } from '../../../document/light';
import type { Material } from '../../../document/material';
import type { Scene } from '../../../document/scene';
import { normalize } from '../../../document/vector-math';
import type { SceneContent } from '../../../engine/scene-sync';
import { material } from '../scene-parts';

export const GREY: Material = material('grey', { baseColor: [0.7, 0.7, 0.7], roughness: 0.5 });

/** As wide as the real one, and high enough to reach the floor of Sponza's court. */
export const SUN: DirectionalLight = {
  ...{ id: 'sun', name: 'Sun', type: 'directional', color: [1, 1, 1], intensity: 5 },
  direction: normalize([-0.3, -1, -0.15]),
  angularRadius: 0.0046,
};

export const underSun = (scene: Scene): SceneContent => ({ ...scene, lights: [SUN] });

export function inGrey(scene: Scene): SceneContent {
  const instances = scene.instances.map((old) => ({ ...old, materials: old.materials.map(() => GREY.id) }));
  return { ...underSun(scene), textures: [], materials: [GREY], instances };
}
