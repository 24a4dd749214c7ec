// Moving, turning and scaling objects.
import { compose, IDENTITY, invert, multiply, transformDirection, transformPoint, translation } from '../affine';
import { boundsCenter, emptyBounds, growBounds } from '../bounds';
import { anglesOf, rotationAbout, rotationOf } from '../rotation';
import type { Affine, Vec3 } from '../vector';
import { add, scale, subtract, times } from '../vector-math';
import { NO_POSE, POSE_LIMITS, type ObjectEdit, type Pose } from './edits';
import type { ObjectNode } from './object-tree';
import type { Stock } from './stock';

export const poseOf = ({
  move = NO_POSE.move,
  rotate = NO_POSE.rotate,
  scale = NO_POSE.scale,
}: Partial<Pose> = {}): Pose => ({ move, rotate, scale });

/** What an edit does to the node in scene space. Null if it does not move it. */
export function transformOf(stock: Stock, node: ObjectNode, edit: ObjectEdit | undefined): Affine | null {
  if (!edit?.move && !edit?.rotate && !edit?.scale) return null;
  const pose = poseOf(edit);
  if (!edit.rotate && !edit.scale) return translation(pose.move);
  const center = boundsCenter(stock.boundsOf(node));
  const stretch = multiply(compose([0, 0, 0], [0, 0, 0, 1], pose.scale), translation(scale(center, -1)));
  return multiply(translation(add(center, pose.move)), multiply(rotationOf(pose.rotate), stretch));
}

/** What a gizmo does, in scene space. Scale factors go along each object's own axes. */
export type Gesture =
  { kind: 'move'; offset: Vec3 } | { kind: 'rotate'; axis: Vec3; degrees: number } | { kind: 'scale'; factors: Vec3 };

/** Keeps the project readable, and a pose that is back where it started exactly there. */
const tidy = (values: Vec3, limit: number) =>
  values.map((value) => Math.min(Math.max(Number(value.toFixed(9)), -limit), limit) + 0) as Vec3;

/** Some objects, none of them under another, as the edits have placed them. */
export class Placed {
  private readonly edits: Map<string, ObjectEdit>;

  constructor(
    private readonly stock: Stock,
    objects: ObjectEdit[],
    private readonly nodes: ObjectNode[],
  ) {
    this.edits = new Map(objects.map((edit) => [edit.path, edit]));
  }

  /** What they turn about together. */
  center(): Vec3 {
    const middles = emptyBounds();
    for (const node of this.nodes) growBounds(middles, this.middleOf(node));
    return boundsCenter(middles);
  }

  /** The axes along which a single object scales, as columns. */
  axes(): Affine {
    const [node] = this.nodes;
    if (this.nodes.length !== 1) return IDENTITY;
    return multiply(this.wholeTransform(node.parent), rotationOf(poseOf(this.edits.get(node.path)).rotate));
  }

  posesAfter(gesture: Gesture): Map<string, Pose> {
    const center = this.center();
    return new Map(this.nodes.map((node) => [node.path, this.poseAfter(node, gesture, center)]));
  }

  private poseAfter(node: ObjectNode, gesture: Gesture, center: Vec3): Pose {
    const pose = poseOf(this.edits.get(node.path));
    const toOwn = invert(this.wholeTransform(node.parent));
    const arm = subtract(this.middleOf(node), center);

    let offset: Vec3;
    if (gesture.kind === 'move') {
      offset = gesture.offset;
    } else if (gesture.kind === 'scale') {
      offset = subtract(times(arm, gesture.factors), arm);
      pose.scale = tidy(times(pose.scale, gesture.factors), POSE_LIMITS.scale);
    } else {
      offset = subtract(transformDirection(rotationAbout(gesture.axis, gesture.degrees), arm), arm);
      const turn = rotationAbout(transformDirection(toOwn, gesture.axis), gesture.degrees);
      pose.rotate = tidy(anglesOf(multiply(turn, rotationOf(pose.rotate))), POSE_LIMITS.rotate);
    }
    return { ...pose, move: tidy(add(pose.move, transformDirection(toOwn, offset)), POSE_LIMITS.move) };
  }

  private middleOf(node: ObjectNode): Vec3 {
    return transformPoint(this.wholeTransform(node), boundsCenter(this.stock.boundsOf(node)));
  }

  private wholeTransform(node: ObjectNode | null): Affine {
    if (!node) return IDENTITY;
    const [above, own] = [this.wholeTransform(node.parent), transformOf(this.stock, node, this.edits.get(node.path))];
    return own ? multiply(above, own) : above;
  }
}
