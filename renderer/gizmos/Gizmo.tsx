import type { PointerEvent, ReactNode } from 'react';
import { IDENTITY, transformDirection } from '../../app/document/affine';
import type { Gesture } from '../../app/document/edits/poses';
import { depthOf, heightAt } from '../../app/document/projection';
import type { Affine, Vec3 } from '../../app/document/vector';
import { add, dot, normalize, scale } from '../../app/document/vector-math';
import type { Sight } from '../store/camera-store';
import {
  GIZMO_PIXELS,
  onScreen,
  slideAlong,
  slideInPlane,
  stretch,
  towardsCamera,
  turnAbout,
  type Drag,
  type Point,
} from './drags';

interface GizmoProps {
  kind: Gesture['kind'];
  sight: Sight;
  center: Vec3;
  /** As columns. */
  axes?: Affine;
  /** A drag keeps the function that it began with, and each gesture counts from its start. */
  onGesture: (gesture: Gesture) => void;
}

const NAMES = ['x', 'y', 'z'];
const RING_STEPS = 72;
/** A handle that points at the camera this nearly, or a plane that is this nearly edge on, cannot be dragged well. */
const STEEPEST = 0.97;
const FLATTEST = 0.2;

interface HandleProps {
  name: string;
  drag: Drag;
  onGesture: GizmoProps['onGesture'];
  children: ReactNode;
}

function Handle({ name, drag, onGesture, children }: HandleProps) {
  function begin(press: PointerEvent<SVGGElement>): void {
    if (press.button !== 0 || press.altKey) return;
    const surface = press.currentTarget.ownerSVGElement!;
    const { left, top } = surface.getBoundingClientRect();
    const pointOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Point => [
      clientX - left,
      clientY - top,
    ];
    const from = pointOf(press);
    const dragging = new AbortController();
    const onMove = (event: MouseEvent) => {
      const gesture = drag(from, pointOf(event), event.ctrlKey);
      if (gesture) onGesture(gesture);
    };
    surface.setPointerCapture(press.pointerId);
    surface.addEventListener('pointermove', onMove, { signal: dragging.signal });
    surface.addEventListener('lostpointercapture', () => dragging.abort(), { signal: dragging.signal });
  }
  return (
    <g className="handle" data-handle={name} onPointerDown={begin}>
      {children}
    </g>
  );
}

/** A line, with a wide and unseen twin that is easy to catch. */
function Stroke({ path }: { path: string }) {
  return (
    <>
      <path className="catch" d={path} />
      <path className="line" d={path} />
    </>
  );
}

/** It has the same size on screen at any distance. Typed values do the same from the keyboard. */
export function Gizmo({ kind, sight, center, axes = IDENTITY, onGesture }: GizmoProps) {
  const depth = depthOf(sight.camera, center);
  if (depth <= 0) return null;
  const reach = (heightAt(sight.camera, depth) * GIZMO_PIXELS) / sight.height;
  const at = (offset: Vec3) => onScreen(sight, add(center, scale(offset, reach)));
  const pathOf = (offsets: Vec3[]) => `M${offsets.map(at).join('L')}`;
  const facing = towardsCamera(sight, center);
  const directions = NAMES.map((_, index) =>
    normalize(transformDirection(axes, NAMES.map((_, axis) => Number(axis === index)) as Vec3)),
  );
  const [x, y] = at([0, 0, 0]);

  function ring(index: number): string {
    const [u, v] = [directions[(index + 1) % 3], directions[(index + 2) % 3]];
    const isFaceOn = Math.abs(dot(directions[index], facing)) > STEEPEST;
    const nearest = Math.atan2(dot(v, facing), dot(u, facing));
    const angles = Array.from(
      { length: RING_STEPS + 1 },
      (_, step) => nearest + (step / RING_STEPS - 0.5) * Math.PI * (isFaceOn ? 2 : 1.1),
    );
    return pathOf(angles.map((angle) => add(scale(u, Math.cos(angle)), scale(v, Math.sin(angle)))));
  }

  function arm(axis: Vec3, index: number): ReactNode {
    if (Math.abs(dot(axis, facing)) > STEEPEST) return null;
    const [tipX, tipY] = at(axis);
    const tip = `translate(${tipX} ${tipY}) rotate(${(Math.atan2(tipY - y, tipX - x) * 180) / Math.PI})`;
    const drag = kind === 'move' ? slideAlong(sight, center, axis) : stretch(sight, { index, axis });
    return (
      <Handle key={index} name={NAMES[index]} drag={drag} onGesture={onGesture}>
        <Stroke path={pathOf([scale(axis, 0.15), axis])} />
        <path className="solid" transform={tip} d={kind === 'move' ? 'M-3,-5.5L11,0L-3,5.5Z' : 'M-5,-5h10v10h-10Z'} />
      </Handle>
    );
  }

  function plane(normal: Vec3, index: number): ReactNode {
    if (Math.abs(dot(normal, facing)) < FLATTEST) return null;
    const [u, v] = [directions[(index + 1) % 3], directions[(index + 2) % 3]];
    const corners = [
      [0.3, 0.3],
      [0.52, 0.3],
      [0.52, 0.52],
      [0.3, 0.52],
    ].map(([a, b]) => add(scale(u, a), scale(v, b)));
    return (
      <Handle
        key={index}
        name={`${NAMES[index]}-plane`}
        drag={slideInPlane(sight, center, normal)}
        onGesture={onGesture}
      >
        <path className="plane" d={`${pathOf(corners)}Z`} />
      </Handle>
    );
  }

  if (kind === 'rotate') {
    return directions.map((axis, index) => (
      <Handle key={index} name={NAMES[index]} drag={turnAbout(sight, center, axis)} onGesture={onGesture}>
        <Stroke path={ring(index)} />
      </Handle>
    ));
  }
  return (
    <>
      {directions.map(arm)}
      {kind === 'move' && directions.map(plane)}
      <Handle name="free" drag={kind === 'move' ? slideInPlane(sight, center) : stretch(sight)} onGesture={onGesture}>
        <circle className="plane" cx={x} cy={y} r={8} />
      </Handle>
    </>
  );
}
