// What clicks and drags in the viewport do, by the tool in hand.
import { create } from 'zustand';
import type { Place, Region } from '../../app/document/projection';
import { addLamp } from '../panels/look/new-lamp';
import { useCameraState } from '../store/camera-store';
import { edit, selectObjects, toggleSelected, useSceneState } from '../store/scene-store';
import { useTools } from '../store/tool-store';
import { useWindowState } from '../store/window-store';
import { moveBy } from './camera-rig';
import { motionOf } from './navigation';

/** Less is a click by a hand that shakes. */
const DRAG_PIXELS = 4;
const SMALLEST_REGION = 0.01;
/** Some mice report thousands of times a second, which no tracer follows. */
const SHORTEST_MOVE_MS = 4;

/** Where the pointer is over the viewport, and the region that it is dragging out. */
export const usePointer = create<{ place: Place | null; draft: Region | null }>(() => ({ place: null, draft: null }));

/** Held within the element. */
export function placeIn(element: Element, { clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Place {
  const { left, top, width, height } = element.getBoundingClientRect();
  const share = (value: number) => Math.min(Math.max(value, 0), 1);
  return { x: share((clientX - left) / width), y: share((clientY - top) / height) };
}

function regionBetween(a: Place, b: Place): Region {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

async function selectAt(place: Place, { shiftKey, ctrlKey, button }: PointerEvent): Promise<void> {
  const picked = await window.tessera.pick(place);
  useCameraState.setState({ pivot: picked?.point ?? null });
  const isMenu = button === 2;
  if (shiftKey || ctrlKey) return void (picked && toggleSelected(picked.path));
  if (!isMenu || (picked && !useSceneState.getState().selection.paths.includes(picked.path)))
    selectObjects(picked ? [picked.path] : [], picked?.material);
  if (isMenu) void window.tessera.showObjectMenu(undefined);
  else if (picked && useTools.getState().tab === 'Scene') useTools.setState({ tab: 'Material' });
}

function placeHighlight(place: Place): void {
  const count = useWindowState.getState().settings.lamps.length;
  if (count === 0) addLamp('rectangle');
  const lamp = Math.min(useTools.getState().lamp ?? count - 1, Math.max(count - 1, 0));
  useTools.setState({ lamp });
  edit({ type: 'place-highlight', lamp, place });
}

function click(place: Place, event: PointerEvent): void {
  const { tool } = useTools.getState();
  if (event.button === 2) void selectAt(place, event);
  else if (event.button !== 0 || event.altKey || tool === 'tool-probe' || tool === 'tool-turn-light') return;
  else if (tool === 'tool-highlight') placeHighlight(place);
  else if (tool === 'tool-focus') edit({ type: 'focus-on', place });
  else if (tool === 'tool-region') void window.tessera.setRegion(null);
  else void selectAt(place, event);
}

function follow(surface: HTMLElement, press: PointerEvent): void {
  const { tool } = useTools.getState();
  const isPlain = press.button === 0 && !press.altKey && !press.shiftKey && !press.ctrlKey;
  const isRegion = isPlain && tool === 'tool-region';
  const motion =
    isPlain && tool === 'tool-turn-light'
      ? 'turn-light'
      : motionOf(useWindowState.getState().preferences.navigation, press);
  const start = placeIn(surface, press);
  const pressing = new AbortController();
  let last = press;

  function onMove(event: PointerEvent): void {
    const [dx, dy] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (last === press && Math.hypot(dx, dy) < DRAG_PIXELS) return;
    if ((dx === 0 && dy === 0) || event.timeStamp < last.timeStamp) return;
    last = event;
    if (isRegion) usePointer.setState({ draft: regionBetween(start, placeIn(surface, event)) });
    else if (motion) moveBy(motion, dx, dy);
  }

  /** These come at once, while `pointermove` waits for the display's next refresh. */
  function onRawMove(event: Event): void {
    if (!isRegion && event.timeStamp - last.timeStamp >= SHORTEST_MOVE_MS) onMove(event as PointerEvent);
  }

  function onRelease({ type }: PointerEvent): void {
    pressing.abort();
    const { draft } = usePointer.getState();
    usePointer.setState({ draft: null });
    if (type !== 'pointerup') return;
    if (last === press) click(start, press);
    else if (draft && Math.min(draft.width, draft.height) >= SMALLEST_REGION) void window.tessera.setRegion(draft);
  }

  surface.setPointerCapture(press.pointerId);
  surface.addEventListener('pointermove', onMove, { signal: pressing.signal });
  surface.addEventListener('pointerrawupdate', onRawMove, { signal: pressing.signal });
  for (const type of ['pointerup', 'pointercancel'] as const)
    surface.addEventListener(type, onRelease, { signal: pressing.signal });
}

export function listenForPointer(surface: HTMLElement): void {
  surface.addEventListener('pointerdown', (press) => {
    const isOnHandle =
      press.button === 0 && !press.altKey && press.target instanceof Element && press.target.closest('[data-handle]');
    if (!isOnHandle) follow(surface, press);
  });
  surface.addEventListener('pointermove', (event) => usePointer.setState({ place: placeIn(surface, event) }));
  surface.addEventListener('contextmenu', (event) => event.preventDefault());
}
