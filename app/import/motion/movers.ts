// The three ways to move: an object as a whole, a mesh that deforms, and a camera.
import { multiply, transformDirection, transformPoint, translation } from '../../document/affine';
import { boundsCenter, boundsCorners, boundsDiagonal } from '../../document/bounds';
import type { Affine, Bounds, Vec3 } from '../../document/vector';
import { add, length, normalize, scale, subtract } from '../../document/vector-math';
import type { Shape } from './moment-builder';
import { MIDDLE, type Moments } from './moments';
import { outlineOf, type PoseOutline } from './pose-files';
import { Track } from './track';

/** About a pixel, for a thing that fills the picture. A camera's size is its distance, of which the picture spans less. */
const TOLERANCE = { object: 1e-3, camera: 2e-4 };
const UNIT_BOX: Bounds = { min: [0, 0, 0], max: [1, 1, 1] };

export interface Mover<T> {
  track: Track;
  valueAt: (share: number) => T;
}

const boundsOf = ({ file }: Shape): Bounds => file.bounds ?? UNIT_BOX;

/** Its values take the middle's shape, as stored, into the file's coordinates. */
export function objectMover(moments: Moments, id: string): Mover<Affine> {
  const own = moments.objectAt(id, MIDDLE).shape;
  const corners = boundsCorners(boundsOf(own));
  const valueAt = (share: number): Affine => {
    const { shape, transform } = moments.objectAt(id, share);
    // Only triangles have poses. Other shapes that change follow their centre.
    const offset = own.origin ?? subtract(boundsCenter(boundsOf(shape)), boundsCenter(boundsOf(own)));
    return multiply(transform, translation(offset));
  };
  const marksAt = (share: number): Float64Array => {
    const transform = valueAt(share);
    return Float64Array.from(corners.flatMap((corner) => transformPoint(transform, corner)));
  };
  return { valueAt, track: new Track(marksAt, TOLERANCE.object) };
}

/** The poses of one object's mesh. */
export class MeshMover implements Mover<Shape> {
  readonly track = new Track((share) => this.outlineAt(share).marks, TOLERANCE.object);
  readonly own: Shape;
  private readonly outlines = new Map<string, PoseOutline>();

  constructor(
    private readonly moments: Moments,
    private readonly id: string,
  ) {
    this.own = this.valueAt(MIDDLE);
  }

  readonly valueAt = (share: number): Shape => this.moments.objectAt(this.id, share).shape;

  /** Whether it has the same triangles at every known time. If not, its track must not be fitted. */
  canBlend(): boolean {
    const { shares } = this.moments;
    if (!this.own.faces || shares.some((share) => this.valueAt(share).faces !== this.own.faces)) return false;
    return shares.every((share) => this.outlineAt(share).triangles === this.outlineAt(MIDDLE).triangles);
  }

  private outlineAt(share: number): PoseOutline {
    const shape = this.valueAt(share);
    const outline = this.outlines.get(shape.fingerprint) ?? outlineOf(shape);
    this.outlines.set(shape.fingerprint, outline);
    return outline;
  }
}

/** `subject` is what it looks at. */
export function cameraMover(moments: Moments, index: number, subject: Bounds): Mover<Affine> {
  const valueAt = (share: number): Affine => moments.cameraAt(index, share);
  const positionOf = (transform: Affine): Vec3 => transformPoint(transform, [0, 0, 0]);
  const distance = length(subtract(positionOf(valueAt(MIDDLE)), boundsCenter(subject))) || boundsDiagonal(subject) || 1;
  const marksAt = (share: number): Float64Array => {
    const transform = valueAt(share);
    const along = (axis: Vec3): Vec3 =>
      add(positionOf(transform), scale(normalize(transformDirection(transform, axis)), distance));
    return Float64Array.from([...positionOf(transform), ...along([0, 0, -1]), ...along([0, 1, 0])]);
  };
  return { valueAt, track: new Track(marksAt, TOLERANCE.camera) };
}
