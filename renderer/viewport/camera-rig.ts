// Turns drags, the wheel and the arrow keys into moves of the camera.
import type { Camera } from '../../app/document/camera';
import { depthOf, placeOf } from '../../app/document/projection';
import type { Vec3 } from '../../app/document/vector';
import { cameraMoved, guideOf, presentSight, useCameraState } from '../store/camera-store';
import { useTools } from '../store/tool-store';
import { settingsChanged, useWindowState } from '../store/window-store';
import { orbited, panned, walked, zoomed } from './camera-moves';
import type { Motion } from './navigation';

/** For a drag as long as the viewport is high. */
const DEGREES = { orbit: 216, look: 90, light: 240 };
const ZOOM_PER_PIXEL = { wheel: 0.001, pinch: 0.01, drag: 0.005 };
/** In scene sizes. */
const STRIDE_PER_PIXEL = 3e-4;
const KEY_PIXELS = 12;
const ARROWS = new Map([
  ['ArrowLeft', [1, 0]],
  ['ArrowRight', [-1, 0]],
  ['ArrowUp', [0, 1]],
  ['ArrowDown', [0, -1]],
]);

/** The point last clicked, for as long as it is in view. */
function pivotOf(camera: Camera): Vec3 {
  const { pivot } = useCameraState.getState();
  const sight = presentSight();
  if (!pivot || !sight || depthOf(camera, pivot) <= 0) return camera.target;
  const { x, y } = placeOf(sight.camera, sight.aspect, pivot);
  return Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) <= 0.5 ? pivot : camera.target;
}

function zoomBy(exponent: number): void {
  const { camera, sceneSize } = useCameraState.getState();
  if (camera) cameraMoved(zoomed(camera, pivotOf(camera), Math.exp(exponent), sceneSize));
}

/** The pointer has gone so many pixels right and down. */
export function moveBy(motion: Motion, dx: number, dy: number): void {
  const { camera, size } = useCameraState.getState();
  const { settings } = useWindowState.getState();
  if (!camera) return;
  const [x, y] = [dx / size.height, dy / size.height];
  if (motion === 'turn-light') {
    const degrees = settings.environmentRotationDegrees - x * DEGREES.light;
    settingsChanged({ environmentRotationDegrees: degrees - 360 * Math.round(degrees / 360) });
  } else if (motion === 'zoom') {
    zoomBy((dy - dx) * ZOOM_PER_PIXEL.drag);
  } else if (motion === 'pan') {
    const { height } = guideOf(settings, size.width / size.height);
    cameraMoved(panned(camera, pivotOf(camera), x / height, y / height));
  } else if (useTools.getState().isFlying) {
    cameraMoved(orbited(camera, camera.position, x * DEGREES.look, y * DEGREES.look));
  } else {
    cameraMoved(orbited(camera, pivotOf(camera), x * DEGREES.orbit, y * DEGREES.orbit));
  }
}

/** A pinch arrives as the wheel with Ctrl. */
function onWheel(event: WheelEvent): void {
  const { deltaX, deltaY, ctrlKey, shiftKey } = event;
  const { camera, sceneSize } = useCameraState.getState();
  event.preventDefault();
  if (ctrlKey) zoomBy(Math.min(Math.max(deltaY, -25), 25) * ZOOM_PER_PIXEL.pinch);
  else if (useWindowState.getState().preferences.trackpad) moveBy(shiftKey ? 'pan' : 'orbit', -deltaX / 2, -deltaY / 2);
  else if (camera && useTools.getState().isFlying)
    cameraMoved(walked(camera, [0, 0, -deltaY * STRIDE_PER_PIXEL * sceneSize]));
  else zoomBy((deltaY || deltaX) * ZOOM_PER_PIXEL.wheel);
}

function onKey(event: KeyboardEvent): void {
  const arrow = ARROWS.get(event.key);
  const zoom = ['+', '='].includes(event.key) ? -1 : event.key === '-' ? 1 : 0;
  if (event.target !== event.currentTarget || (!arrow && !zoom)) return;
  event.preventDefault();
  if (arrow) moveBy(event.shiftKey ? 'orbit' : 'pan', arrow[0] * KEY_PIXELS, arrow[1] * KEY_PIXELS);
  else zoomBy(zoom * 100 * ZOOM_PER_PIXEL.wheel);
}

export function listenForWheelAndArrows(surface: HTMLElement): void {
  surface.addEventListener('wheel', onWheel, { passive: false });
  surface.addEventListener('keydown', onKey);
}
