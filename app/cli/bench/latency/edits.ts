// Small edits of a shot. Each step gives one that differs from the step before.
import { multiply, translation } from '../../../document/affine';
import { boundsDiagonal } from '../../../document/bounds';
import { movedCamera, type Camera } from '../../../document/camera';
import type { Scene } from '../../../document/scene';
import type { Vec3 } from '../../../document/vector';
import { scale } from '../../../document/vector-math';

/** Of the scene's size. */
const MOST_SHIFT = 0.002;

const swing = (step: number): number => Math.sin(0.3 * step);

function shiftIn({ bounds }: Scene, step: number): Vec3 {
  return [MOST_SHIFT * boundsDiagonal(bounds) * swing(step), 0, 0];
}

export const shiftedCamera = (camera: Camera, scene: Scene, step: number): Camera =>
  movedCamera(camera, shiftIn(scene, step));

export function withObjectMoved(scene: Scene, step: number): Scene {
  const [moved, ...others] = scene.instances;
  const transform = multiply(translation(shiftIn(scene, step)), moved.transform);
  return { ...scene, instances: [{ ...moved, transform }, ...others] };
}

export function withMaterialEdited(scene: Scene, step: number): Scene {
  const [edited, ...others] = scene.materials;
  const baseColor = scale([1, 1, 1], 0.6 + 0.2 * swing(step));
  return { ...scene, materials: [{ ...edited, baseColor }, ...others] };
}
