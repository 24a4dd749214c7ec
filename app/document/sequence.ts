// What each frame of an animation or a turntable shows.
import { multiply, transformDirection, transformPoint, translation } from './affine';
import type { Camera } from './camera';
import { movedLight } from './light';
import type { Look } from './look';
import { rotationAbout } from './rotation';
import { scale } from './vector-math';

/** In seconds. */
export interface Clip {
  start: number;
  end: number;
}

/** Until the longest clip is over. The pose at its very end is left out, so that a loop repeats no frame. */
export function frameCountOf(clips: (Clip | undefined)[], framesPerSecond: number): number {
  const seconds = Math.max(...clips.map((clip) => (clip ? clip.end - clip.start : 0)));
  return Math.max(1, Math.round(framesPerSecond * seconds));
}

/** A clip plays from its start, and then holds its end, where nothing blurs. */
export function poseAt(clip: Clip, seconds: number, shutterSeconds: number): { time: number; shutterSeconds: number } {
  const time = clip.start + seconds;
  return time > clip.end ? { time: clip.end, shutterSeconds: 0 } : { time, shutterSeconds };
}

/** The camera and the light go round together, so the model seems to turn under a light that stands still. */
export function turnedAround(camera: Camera, look: Look, degrees: number): { camera: Camera; look: Look } {
  const spin = rotationAbout([0, 1, 0], -degrees);
  const turn = multiply(translation(camera.target), multiply(spin, translation(scale(camera.target, -1))));
  return {
    camera: { ...camera, position: transformPoint(turn, camera.position), up: transformDirection(spin, camera.up) },
    look: {
      ...look,
      environmentRotationDegrees: (look.environmentRotationDegrees + degrees) % 360,
      addedLights: look.addedLights.map((light) => movedLight(light, turn)),
    },
  };
}
