import type { Camera } from '../../document/camera';
import { shutterSecondsOf } from '../../document/motion';
import { cameraMotionOf } from '../../document/motion-camera';
import { spinOf, spun } from '../../document/motion-spin';
import type { Scene } from '../../document/scene';
import { chooseMotion } from '../options/motion-options';
import type { RenderFlags } from './flags';
import type { Shot } from './shot';

/** Only a camera of the file moves: the one that `--camera` names or a project looks through, and not on a turntable. */
function cameraKeys(scene: Scene, camera: Camera, flags: RenderFlags): Camera[] | undefined {
  if (flags.frame?.degrees !== undefined) return undefined;
  if (flags.camera !== undefined) return scene.cameraMotions?.[flags.camera] ?? undefined;
  return flags.project && !flags.lookFrom ? cameraMotionOf(scene, camera) : undefined;
}

/** Adds the turntable's and the camera's motion to the animation's, which the import gave. */
export function withBlur(shot: Shot, flags: RenderFlags, warn: (warning: string) => void): Shot {
  const { scene, view } = shot;
  const settings = chooseMotion(flags);
  if (shutterSecondsOf(settings) === 0) return shot;
  const instances = spun(scene.instances, spinOf(settings, view.camera));
  const cameraMotion = cameraKeys(scene, view.camera, flags);
  const moves = cameraMotion ?? instances.find(({ motion }) => motion) ?? scene.meshes.find(({ poses }) => poses);
  if (!moves && flags.shutter !== undefined) warn('--shutter has no effect, since nothing moves while it is open.');
  return { ...shot, scene: { ...scene, instances }, view: { ...view, ...(cameraMotion && { cameraMotion }) } };
}
