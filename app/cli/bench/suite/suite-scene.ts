import type { Camera } from '../../../document/camera';
import type { CachedFile, Instance } from '../../../document/scene';
import type { Affine } from '../../../document/vector';
import type { SquareLight } from '../../../engine/compare-traversal';
import { squareAt, writeSquare } from '../scene-parts';

/** Copies of one mesh. */
export interface Part {
  mesh: CachedFile;
  transforms: Affine[];
}

export interface SuiteScene {
  parts: Part[];
  /** With instances multiplied, and without a floor. */
  triangles: number;
  camera: Camera;
  light: SquareLight;
}

/** A level square about the Y axis. */
export async function floorAt(folder: string, height: number, side: number): Promise<Part> {
  const transform = squareAt([-side / 2, height, side / 2], [side, 0, 0], [0, 0, -side]);
  return { mesh: await writeSquare(folder), transforms: [transform] };
}

export function geometryOf({ parts }: SuiteScene) {
  const instances = parts.flatMap(({ mesh, transforms }) =>
    transforms.map((transform): Pick<Instance, 'mesh' | 'transform'> => ({ mesh: mesh.id, transform })),
  );
  return { meshes: parts.map(({ mesh }) => mesh), instances };
}
