import type { Vec3 } from '../../app/document/vector';
import { add, scale } from '../../app/document/vector-math';
import { cameraMoved, useCameraState } from '../store/camera-store';
import { useTools } from '../store/tool-store';
import { walked } from './camera-moves';

/** By the keys' places, whatever the layout. */
const WAYS = new Map<string, Vec3>([
  ['KeyW', [0, 0, 1]],
  ['KeyS', [0, 0, -1]],
  ['KeyA', [-1, 0, 0]],
  ['KeyD', [1, 0, 0]],
  ['KeyE', [0, 1, 0]],
  ['KeyQ', [0, -1, 0]],
]);
const SCENE_SIZES_A_SECOND = 0.12;
const HURRY = 4;
const LONGEST_STEP_MS = 100;

/** While the user flies, these keys walk for as long as they are held, and are no shortcuts. */
export function listenForFlying(): void {
  const held = new Set<string>();
  let isHurrying = false;
  let lastTime: number | null = null;

  function step(): void {
    const { camera, sceneSize } = useCameraState.getState();
    if (held.size === 0 || !camera) return void (lastTime = null);
    const now = performance.now();
    const metres =
      (Math.min(now - lastTime!, LONGEST_STEP_MS) / 1000) * SCENE_SIZES_A_SECOND * sceneSize * (isHurrying ? HURRY : 1);
    cameraMoved(walked(camera, scale([...held].map((code) => WAYS.get(code)!).reduce(add), metres)));
    lastTime = now;
    requestAnimationFrame(step);
  }

  function onKeyDown(event: KeyboardEvent): void {
    isHurrying = event.shiftKey;
    const isTyping = event.target instanceof Element && event.target.closest('input, dialog') !== null;
    if (!useTools.getState().isFlying || !WAYS.has(event.code) || event.ctrlKey || event.altKey || isTyping) return;
    event.preventDefault();
    held.add(event.code);
    if (lastTime === null) requestAnimationFrame(step);
    lastTime ??= performance.now();
  }

  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('keyup', ({ code, shiftKey }) => {
    isHurrying = shiftKey;
    held.delete(code);
  });
  window.addEventListener('blur', () => held.clear());
}
