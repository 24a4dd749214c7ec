import type { GLTF } from '@gltf-transform/core';
import type { Camera } from '../../document/camera';
import { length, subtract } from '../../document/vector-math';
import { aim } from './aim';
import type { Item } from './nodes';

/** The clipping planes that glTF demands, in distances to the target. */
const NEAR = 1e-3;
const FAR = 1e3;
/** An orthographic camera must state a width, which ours takes from the image. */
const ASPECT = 16 / 9;

type NamedCamera = Camera & { name: string };

export const namedCameras = (cameras: Camera[], names: string[] = []): NamedCamera[] =>
  cameras.map((camera, index) => ({ ...camera, name: names[index] || `Camera ${index + 1}` }));

export const hasLensEffects = ({ apertureRadius, shift }: Camera): boolean =>
  !!apertureRadius || !!shift?.some(Boolean);

export function cameraItem({ name, position, target, up }: NamedCamera, index: number): Item {
  const transform = aim(position, subtract(target, position), up);
  return { id: '', name, transform, content: { camera: index } };
}

export function gltfCamera({ name, position, target, fovDegrees, orthographicHeight }: NamedCamera): GLTF.ICamera {
  const distance = length(subtract(target, position)) || 1;
  const znear = NEAR * distance;
  if (!orthographicHeight)
    return { name, type: 'perspective', perspective: { yfov: (fovDegrees * Math.PI) / 180, znear } };
  const ymag = orthographicHeight / 2;
  return { name, type: 'orthographic', orthographic: { xmag: ASPECT * ymag, ymag, znear, zfar: FAR * distance } };
}
