// A combed coat of clumped strands. Lengths are for the scanned ring, whose unit is 10 cm.
import type { Vec3 } from '../../../document/vector';
import { add, cross, normalize, scale, vectorAt } from '../../../document/vector-math';
import { chanceOffset, noise, type ScanMesh } from '../scan-mesh';
import { mix } from './billows';

export const FUR_SEGMENTS = 8;
export const STRANDS_PER_CLUMP = 100;
const LENGTH = 0.28;
/** At the root, where a strand is 60 microns wide. */
const RADIUS = 0.0003;
const TIP_SHARE = 0.3;
/** Of a clump at its roots. */
const SPREAD = 0.035;
/** How much of that it has lost at its tips, but for the stray strands. */
const CLUMPING = 0.8;
const STRAY_SHARE = 0.1;
const FRIZZ = 0.012;
/** How hard a clump turns at each segment: with the comb, and by chance. */
const [COMB, CURL] = [0.16, 0.3];

/** The line that a clump's strands gather round. */
function guideOf(root: Vec3, normal: Vec3, clump: number): Vec3[] {
  const combed = add(normalize(cross(root, [0, 1, 0])), [0, -0.6, 0]);
  const step = (LENGTH * (0.75 + 0.5 * noise(clump))) / FUR_SEGMENTS;
  const joints = [root];
  for (let joint = 0, heading = normal; joint < FUR_SEGMENTS; joint++) {
    const turn = add(scale(combed, COMB), scale(chanceOffset(FUR_SEGMENTS * clump + joint), CURL));
    heading = normalize(add(heading, turn));
    joints.push(add(joints[joint], scale(heading, step)));
  }
  return joints;
}

/** The points of a strand file, with a clump at each of the body's vertices. `coarseness` multiplies all widths. */
export function growFur({ positions, normals }: ScanMesh, strands: number, coarseness: number): Float32Array {
  const points = new Float32Array(4 * (FUR_SEGMENTS + 1) * strands);
  const clumps = positions.length / 3;
  for (let clump = 0, strand = 0, at = 0; clump < clumps; clump++) {
    const normal = vectorAt(normals, clump);
    const guide = guideOf(vectorAt(positions, clump), normal, clump);
    const across = normalize(cross(normal, chanceOffset(clump)));
    const along = cross(normal, across);
    for (; strand < ((clump + 1) * strands) / clumps; strand++) {
      const [out, turn, stray, shortfall] = [0, 1, 2, 3].map((which) => noise(~(4 * strand + which)));
      const [reach, angle] = [coarseness * SPREAD * Math.sqrt(out), 2 * Math.PI * turn];
      const offset = add(scale(across, reach * Math.cos(angle)), scale(along, reach * Math.sin(angle)));
      const frizz = scale(chanceOffset(strand), FRIZZ * (stray < STRAY_SHARE ? 8 : 1));
      for (let joint = 0; joint <= FUR_SEGMENTS; joint++) {
        const share = joint / FUR_SEGMENTS;
        const onGuide = joint * (1 - 0.3 * shortfall);
        const before = Math.min(Math.floor(onGuide), FUR_SEGMENTS - 1);
        const apart = stray < STRAY_SHARE ? 1 : 1 - CLUMPING * share;
        for (let axis = 0; axis < 3; axis++) {
          const centre = mix(guide[before][axis], guide[before + 1][axis], onGuide - before);
          points[at++] = centre + apart * offset[axis] + share ** 2 * frizz[axis];
        }
        points[at++] = (joint < FUR_SEGMENTS ? 1 : -1) * coarseness * RADIUS * mix(1, TIP_SHARE, share ** 2);
      }
    }
  }
  return points;
}
