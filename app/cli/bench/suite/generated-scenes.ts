// The suite's own scenes. `scale` multiplies their counts. tessera-bench joins up to 1,000 instances into one mesh, so
// the rings and the hairball are made of turned copies, and still have all their triangles in memory.
import { compose } from '../../../document/affine';
import type { Affine, Vec3 } from '../../../document/vector';
import { makeScanMesh, noise } from '../scan-mesh';
import { cameraAt, writeMesh } from '../scene-parts';
import { makeHairMesh, TRIANGLES_PER_STRAND } from './hair-mesh';
import { floorAt, type Part, type SuiteScene } from './suite-scene';

const RING_TRIANGLES = 10_000_000;
const RINGS_ON_A_SIDE = 5;
const RING_LAYERS = 3;
const INSTANCES = 100_000;
const INSTANCED_TRIANGLES = [2000, 3000, 4000, 6000];
/** The field of instances is this many times as wide as it is deep. */
const FIELD_ASPECT = 10;
const HAIR_TRIANGLES = 2_400_000;
const HAIR_COPIES = 16;
/** Between the centres of rings, which are 3 m wide. */
const SPACING = 3;

const chance = (copy: number, which: number): number => noise(16 * copy + which + 1);
const turnOf = (copy: number): number[] => [0, 1, 2, 3].map((which) => chance(copy, which) - 0.5);
const copiesOf = (count: number, place: (copy: number) => Affine) => Array.from({ length: count }, (_, i) => place(i));

/** Somewhere in a cell of a grid that is `side` cells square, and grows from the floor layer by layer. */
function placeInGrid(copy: number, side: number): Vec3 {
  const cell = [(copy % side) - side / 2, Math.floor(copy / side ** 2), (Math.floor(copy / side) % side) - side / 2];
  return cell.map((start, axis) => SPACING * (start + 0.25 + 0.5 * chance(copy, 4 + axis))) as Vec3;
}

async function ringPart(folder: string, id: string, triangles: number, transforms: Affine[]) {
  const { positions, indices } = makeScanMesh(triangles);
  const part: Part = { mesh: await writeMesh(folder, id, { positions, indices }), transforms };
  return { part, triangles: (transforms.length * indices.length) / 3 };
}

/** An open pile of scanned rings. It fills the picture, the camera sees deep into it, and a bounce can reach any ring. */
export async function rings(folder: string, scale: number): Promise<SuiteScene> {
  const count = RING_LAYERS * RINGS_ON_A_SIDE ** 2;
  const transforms = copiesOf(count, (copy) => compose(placeInGrid(copy, RINGS_ON_A_SIDE), turnOf(copy), [1, 1, 1]));
  const { part, triangles } = await ringPart(folder, 'ring', (scale * RING_TRIANGLES) / count, transforms);
  return {
    parts: [part, await floorAt(folder, -1, 60)],
    triangles,
    camera: cameraAt([0, 13, 4.5], [0, 5, 1]),
    light: { centre: [2, 20, 4], side: 4 },
  };
}

/** A deep field of four meshes, each copy turned and stretched. */
export async function instances(folder: string, scale: number): Promise<SuiteScene> {
  const kinds = INSTANCED_TRIANGLES.length;
  const each = Math.ceil((scale * INSTANCES) / kinds);
  const side = Math.round(Math.cbrt(FIELD_ASPECT * kinds * each));
  const place = (copy: number): Affine => {
    const stretch = [7, 8, 9].map((which) => 0.5 + 0.7 * chance(copy, which));
    return compose(placeInGrid(copy, side), turnOf(copy), stretch);
  };
  const made = await Promise.all(
    INSTANCED_TRIANGLES.map((triangles, kind) => {
      const transforms = copiesOf(each, (index) => place(kinds * index + kind));
      return ringPart(folder, `instanced-${kind}`, triangles, transforms);
    }),
  );
  const width = SPACING * side;
  const top = width / FIELD_ASPECT + SPACING;
  return {
    parts: [...made.map(({ part }) => part), await floorAt(folder, -1, 2 * width)],
    triangles: made.reduce((sum, { triangles }) => sum + triangles, 0),
    camera: cameraAt([0, top + 0.15 * width, 0.45 * width], [0, top, 0.25 * width]),
    light: { centre: [0.2 * width, width, 0.3 * width], side: 0.1 * width },
  };
}

export async function hairball(folder: string, scale: number): Promise<SuiteScene> {
  const strands = Math.ceil((scale * HAIR_TRIANGLES) / HAIR_COPIES / TRIANGLES_PER_STRAND);
  const transforms = copiesOf(HAIR_COPIES, (copy) => compose([0, 0, 0], turnOf(copy), [1, 1, 1]));
  return {
    parts: [
      { mesh: await writeMesh(folder, 'hair', makeHairMesh(strands)), transforms },
      await floorAt(folder, -1.5, 16),
    ],
    triangles: HAIR_COPIES * strands * TRIANGLES_PER_STRAND,
    camera: cameraAt([0, 0.7, 1.8], [0, 0, 0]),
    light: { centre: [2, 5, 2], side: 2 },
  };
}
