// The camera as the page has it. During a drag that is ahead of main and of the frames.
import { create } from 'zustand';
import type { Camera } from '../../app/document/camera';
import type { RenderSettings } from '../../app/document/document';
import { guideRegion, WHOLE_PICTURE, widened, type Region } from '../../app/document/projection';
import type { Vec3 } from '../../app/document/vector';
import type { CameraPlacement } from '../../app/protocol/window-state';
import { useWindowState } from './window-store';

interface CameraState extends Omit<CameraPlacement, 'camera'> {
  camera: Camera | null;
  /** The point last clicked, to orbit in the target's place. */
  pivot: Vec3 | null;
  /** Of the viewport, in CSS pixels. */
  size: { width: number; height: number };
}

export const useCameraState = create<CameraState>(() => ({
  epoch: -1,
  camera: null,
  sceneSize: 1,
  pivot: null,
  size: { width: 1, height: 1 },
}));

export function cameraPlaced(placement: CameraPlacement): void {
  useCameraState.setState({ ...placement, pivot: null });
}

export function cameraMoved(camera: Camera): void {
  useCameraState.setState({ camera });
  void window.tessera.moveCamera({ epoch: useCameraState.getState().epoch, camera });
}

/** A camera, and the viewport that it fills. */
export interface Sight {
  camera: Camera;
  width: number;
  height: number;
  aspect: number;
}

export function guideOf({ aspectGuide, outputWidth, outputHeight }: RenderSettings, aspect: number): Region {
  return aspectGuide ? guideRegion(outputWidth / outputHeight, aspect) : WHOLE_PICTURE;
}

function sightOf({ camera, size }: CameraState, settings: RenderSettings): Sight | null {
  const aspect = size.width / size.height;
  return camera && { camera: widened(camera, 1 / guideOf(settings, aspect).height), ...size, aspect };
}

export const presentSight = (): Sight | null => sightOf(useCameraState.getState(), useWindowState.getState().settings);

export function useSight(): Sight | null {
  return sightOf(
    useCameraState(),
    useWindowState((state) => state.settings),
  );
}
