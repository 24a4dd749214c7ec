import type { ImportSource } from '../../document/model';
import type { Scene } from '../../document/scene';
import { add, subtract } from '../../document/vector-math';

/** What sets one frame of a sequence apart. It follows from its number alone, whichever others are rendered. */
export interface Frame {
  number: number;
  /** Of a turntable. */
  degrees?: number;
  animation?: {
    /** For each model. */
    poses: Pick<ImportSource, 'time' | 'shutterSeconds'>[];
    /** The scene as a still would show it. */
    still: Pick<Scene, 'bounds' | 'fileBounds' | 'origin'>;
  };
}

export function posedSources(models: ImportSource[], frame?: Frame): ImportSource[] {
  return models.map((model, at) => ({ ...model, ...frame?.animation?.poses[at] }));
}

/** With the still's bounds, so that the framing, the ground, the fog and the lamps do not follow the animation about. */
export function withSteadyBounds(scene: Scene, frame?: Frame): Scene {
  if (!frame?.animation) return scene;
  const { bounds, fileBounds, origin } = frame.animation.still;
  const offset = subtract(origin, scene.origin);
  return { ...scene, fileBounds, bounds: { min: add(bounds.min, offset), max: add(bounds.max, offset) } };
}
