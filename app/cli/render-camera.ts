import { transformPoint } from '../document/affine';
import type { Camera } from '../document/camera';
import { DEFAULT_FOV_DEGREES, frameBounds, frameFromHere } from '../document/framing';
import { otherProjection, withLens } from '../document/lens';
import type { Scene } from '../document/scene';
import { fileToScene } from '../document/scene-space';
import type { Vec3 } from '../document/vector';
import { dot, normalize, subtract } from '../document/vector-math';

export interface CameraFlags {
  camera?: number;
  lookFrom?: Vec3;
  lookAt?: Vec3;
  fov?: number;
  /** Lengths and points are in the file's own coordinates. */
  orthographic?: number | true;
  aperture?: number;
  fStop?: number;
  focus?: number | Vec3;
}

/** Closer to vertical than this many radians, "up" no longer says which way the picture turns. */
const VERTICAL_TOLERANCE = 1e-6;

function fileCamera(scene: Scene, index: number): Camera {
  const count = scene.cameras.length;
  if (index < count) return scene.cameras[index];
  const held = count === 0 ? 'it has no cameras' : count === 1 ? 'it has only camera 0' : `it has 0 to ${count - 1}`;
  throw new Error(`${scene.source} has no camera ${index}: ${held}`);
}

function lookingCamera(scene: Scene, from: Vec3, at: Vec3, fovDegrees: number): Camera {
  const [position, target] = [from, at].map((point) => transformPoint(fileToScene(scene), point));
  const [x, y, z] = normalize(subtract(target, position));
  // Straight down is a plan view, with the back of the model at the top.
  const up: Vec3 = Math.hypot(x, z) < VERTICAL_TOLERANCE ? [0, 0, Math.sign(y)] : [0, 1, 0];
  return { position, target, up, fovDegrees };
}

function placedCamera(
  scene: Scene,
  { camera, lookFrom, lookAt, fov }: CameraFlags,
  aspect: number,
  own?: Camera,
): Camera {
  if (camera !== undefined) return { ...fileCamera(scene, camera), ...(fov === undefined ? {} : { fovDegrees: fov }) };
  if (lookFrom && lookAt) return lookingCamera(scene, lookFrom, lookAt, fov ?? DEFAULT_FOV_DEGREES);
  if (own) return { ...own, fovDegrees: fov ?? own.fovDegrees };
  return frameBounds(scene.bounds, aspect, fov);
}

function projected(camera: Camera, scene: Scene, flags: CameraFlags, aspect: number, own?: Camera): Camera {
  const { orthographic } = flags;
  if (typeof orthographic === 'number') return { ...camera, orthographicHeight: orthographic * scene.metresPerUnit };
  if (!orthographic || camera.orthographicHeight !== undefined) return camera;
  const isPlaced = flags.camera !== undefined || flags.lookFrom || own;
  return isPlaced ? otherProjection(camera) : frameFromHere(otherProjection(camera), scene.bounds, aspect);
}

function focusDistance({ position, target }: Camera, scene: Scene, focus: number | Vec3): number {
  if (typeof focus === 'number') return focus * scene.metresPerUnit;
  const offset = subtract(transformPoint(fileToScene(scene), focus), position);
  const distance = dot(offset, normalize(subtract(target, position)));
  if (distance > 0) return distance;
  throw new Error(`Cannot focus on ${focus.join(',')} in ${scene.source}: it is not in front of the camera`);
}

/** The camera that the flags ask for, in scene space. With none, it is a project's `own`, or frames the scene. */
export function chooseCamera(scene: Scene, flags: CameraFlags, aspect: number, own?: Camera): Camera {
  const { aperture, fStop, focus } = flags;
  const camera = projected(placedCamera(scene, flags, aspect, own), scene, flags, aspect, own);
  return {
    ...(fStop === undefined ? camera : withLens(camera, { depthOfField: true, fStop, focusDistance: null })),
    ...(aperture !== undefined && { apertureRadius: aperture * scene.metresPerUnit }),
    ...(focus !== undefined && { focusDistance: focusDistance(camera, scene, focus) }),
  };
}
