import type { Positions } from '../../mesh/mesh-part';
import type { Prim } from '../compose/prim';

export interface WeightedShape {
  shape: Prim;
  weight: number;
}

/** The mesh's blend shapes to which the animation gives a weight. */
export async function weightedShapes(mesh: Prim, animation: Prim | undefined): Promise<WeightedShape[]> {
  const channels = animation?.texts('blendShapes') ?? [];
  const weights = animation?.numbers('blendShapeWeights') ?? [];
  const paths = mesh.targets('skel:blendShapeTargets');
  const shapes: WeightedShape[] = [];
  for (const [index, name] of (mesh.texts('skel:blendShapes') ?? []).slice(0, paths.length).entries()) {
    const weight = weights[channels.indexOf(name)];
    const shape = weight ? await mesh.find(paths[index]) : undefined;
    if (shape) shapes.push({ shape, weight });
  }
  return shapes;
}

export function withBlendShapes(rest: Positions, shapes: WeightedShape[]): Positions {
  const positions = rest.slice();
  for (const { shape, weight } of shapes) {
    const offsets = shape.numbers('offsets') ?? [];
    const points = shape.numbers('pointIndices');
    for (let i = 0; i < offsets.length; i++) {
      const at = points?.length ? 3 * points[Math.floor(i / 3)] + (i % 3) : i;
      positions[at] += weight * offsets[i];
    }
  }
  return positions;
}
