// What a drag of a gizmo's handle means. Points on screen are in CSS pixels of the viewport.
import type { Gesture } from '../../app/document/edits/poses';
import { axesOf, placeOf, rayThrough } from '../../app/document/projection';
import { toDegrees } from '../../app/document/rotation';
import type { Vec3 } from '../../app/document/vector';
import { add, cross, dot, length, normalize, scale, subtract } from '../../app/document/vector-math';
import type { Sight } from '../store/camera-store';

export type Point = [number, number];

/** From where the pointer was pressed and where it is. Null where that has no meaning, as beyond the horizon. */
export type Drag = (from: Point, to: Point, snaps: boolean) => Gesture | null;

export const GIZMO_PIXELS = 84;
const SNAP = { degrees: 15, factor: 0.1 };
const LEAST_FACTOR = 0.01;

export function onScreen({ camera, aspect, width, height }: Sight, point: Vec3): Point {
  const { x, y } = placeOf(camera, aspect, point);
  return [x * width, y * height];
}

const rayOf = ({ camera, aspect, width, height }: Sight, [x, y]: Point) =>
  rayThrough(camera, aspect, { x: x / width, y: y / height });
const snapped = (value: number, step: number, snaps: boolean): number =>
  snaps ? step * Math.round(value / step) : value;

export const towardsCamera = (sight: Sight, center: Vec3): Vec3 =>
  scale(rayOf(sight, onScreen(sight, center)).direction, -1);

function onPlane(sight: Sight, center: Vec3, normal: Vec3, point: Point): Vec3 | null {
  const { origin, direction } = rayOf(sight, point);
  const distance = dot(subtract(center, origin), normal) / dot(direction, normal);
  return distance > 0 && Number.isFinite(distance) ? add(origin, scale(direction, distance)) : null;
}

export function slideInPlane(sight: Sight, center: Vec3, normal = axesOf(sight.camera).forward): Drag {
  return (from, to) => {
    const [start, end] = [from, to].map((point) => onPlane(sight, center, normal, point));
    // Rounding would leave a trace of the normal's direction.
    const offset = start && end && subtract(end, start);
    return offset && { kind: 'move', offset: subtract(offset, scale(normal, dot(offset, normal))) };
  };
}

export function slideAlong(sight: Sight, center: Vec3, axis: Vec3): Drag {
  const inPlane = slideInPlane(sight, center, normalize(cross(axis, cross(towardsCamera(sight, center), axis))));
  return (from, to) => {
    const slid = inPlane(from, to, false);
    return slid?.kind === 'move' ? { kind: 'move', offset: scale(axis, dot(slid.offset, axis)) } : null;
  };
}

/** Which way on screen a direction from the centre goes, with unit length. */
function wayOnScreen({ camera }: Sight, direction: Vec3): Point {
  const { right, up } = axesOf(camera);
  const [x, y] = normalize([dot(direction, right), -dot(direction, up), 0]);
  return [x, y];
}

const travel = (from: Point, to: Point, [x, y]: Point): number =>
  ((to[0] - from[0]) * x + (to[1] - from[1]) * y) / GIZMO_PIXELS;

/** The pointer circles a ring that faces it, and pulls the near side of one that is seen from its edge. */
export function turnAbout(sight: Sight, center: Vec3, axis: Vec3): Drag {
  const facing = towardsCamera(sight, center);
  const [x, y] = onScreen(sight, center);
  const angleAt = (point: Point) => Math.atan2(y - point[1], point[0] - x);
  const nearSide = cross(axis, facing);
  return (from, to, snaps) => {
    const radians =
      length(nearSide) > 0.9
        ? travel(from, to, wayOnScreen(sight, nearSide))
        : (angleAt(to) - angleAt(from)) * Math.sign(dot(axis, facing));
    return { kind: 'rotate', axis, degrees: snapped(toDegrees(radians), SNAP.degrees, snaps) };
  };
}

/** Along one of the three axes, whose direction is given, or else evenly. */
export function stretch(sight: Sight, along?: { index: number; axis: Vec3 }): Drag {
  return (from, to, snaps) => {
    const pulled = along ? 1 + travel(from, to, wayOnScreen(sight, along.axis)) : 2 ** travel(from, to, [0.7, -0.7]);
    const factor = Math.max(snapped(pulled, SNAP.factor, snaps), LEAST_FACTOR);
    return { kind: 'scale', factors: [0, 1, 2].map((index) => (!along || index === along.index ? factor : 1)) as Vec3 };
  };
}
