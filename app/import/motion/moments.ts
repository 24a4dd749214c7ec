import type { Affine } from '../../document/vector';
import type { PlacedCamera } from '../imported-model';
import type { Moment, Standing } from './moment-builder';

/** The frame's own time, as a share of the shutter. */
export const MIDDLE = 0.5;

const isSameTransform = (a: Affine, b: Affine): boolean => a.every((value, at) => value === b[at]);

/** A model at some times of the shutter. It holds only what differs from the middle, so what stands still costs nothing. */
export class Moments {
  /** The objects that differ at some time. */
  readonly changing = new Set<string>();
  /** Those of them that are not there at some time. */
  readonly fleeting = new Set<string>();
  private readonly changes = new Map<number, { objects: Map<string, Standing | null>; cameras: PlacedCamera[] }>();

  constructor(readonly middle: Moment) {
    this.add(MIDDLE, middle);
  }

  get shares(): number[] {
    return [...this.changes.keys()];
  }

  add(share: number, { objects, cameras }: Moment): void {
    const changed = new Map<string, Standing | null>();
    for (const [id, { shape, transform }] of this.middle.objects) {
      const then = objects.get(id) ?? null;
      if (then?.shape.fingerprint === shape.fingerprint && isSameTransform(then.transform, transform)) continue;
      changed.set(id, then);
      this.changing.add(id);
      if (!then) this.fleeting.add(id);
    }
    this.changes.set(share, { objects: changed, cameras });
  }

  /** While an object is not there, it waits where it is at the next known time towards the middle. */
  objectAt(id: string, share: number): Standing {
    const changed = this.changes.get(share)!.objects.get(id);
    if (changed === null) return this.objectAt(id, this.towardsMiddle(share));
    return changed ?? this.middle.objects.get(id)!;
  }

  /** Likewise, of one of the middle's cameras. */
  cameraAt(index: number, share: number): Affine {
    const { cameras } = this.changes.get(share)!;
    const { name } = this.middle.cameras[index];
    const camera = cameras[index]?.name === name ? cameras[index] : cameras.find((other) => other.name === name);
    return camera?.transform ?? this.cameraAt(index, this.towardsMiddle(share));
  }

  private towardsMiddle(share: number): number {
    return share < MIDDLE
      ? Math.min(...this.shares.filter((other) => other > share))
      : Math.max(...this.shares.filter((other) => other < share));
  }
}
