import { add, cross, normalize, scale } from '../../../document/vector-math';
import { chanceOffset } from '../scan-mesh';
import type { Triangles } from '../scene-parts';

const SEGMENTS = 50;
const SIDES = 3;
/** So a triangle is over 20 times as long as it is wide. */
const SEGMENT_LENGTH = 0.03;
const STRAND_RADIUS = 0.0008;
const ROOT_RADIUS = 0.25;
/** How hard a strand turns at each segment: by chance, and back towards the middle for each metre that it is out. */
const CURL = 0.6;
const PULL = 0.06;

export const TRIANGLES_PER_STRAND = 2 * SIDES * SEGMENTS;

function strandCorners(strand: number): number[] {
  const seed = strand * (SEGMENTS + 2);
  let heading = normalize(chanceOffset(seed));
  let centre = scale(heading, ROOT_RADIUS);
  let across = chanceOffset(seed + 1);
  const corners: number[] = [];
  for (let joint = 0; joint <= SEGMENTS; joint++) {
    const up = normalize(cross(heading, across));
    across = cross(up, heading);
    for (let side = 0; side < SIDES; side++) {
      const angle = (2 * Math.PI * side) / SIDES;
      const outward = add(scale(across, Math.cos(angle)), scale(up, Math.sin(angle)));
      corners.push(...add(centre, scale(outward, STRAND_RADIUS)));
    }
    centre = add(centre, scale(heading, SEGMENT_LENGTH));
    heading = normalize(add(heading, add(scale(chanceOffset(seed + 2 + joint), CURL), scale(centre, -PULL))));
  }
  return corners;
}

/** Curly three-sided strands, which grow from a small core to a ball of about a metre's radius. */
export function makeHairMesh(strands: number): Required<Pick<Triangles, 'positions' | 'indices'>> {
  const verticesPerStrand = SIDES * (SEGMENTS + 1);
  const positions = new Float32Array(3 * verticesPerStrand * strands);
  const indices = new Uint32Array(3 * TRIANGLES_PER_STRAND * strands);
  for (let strand = 0, at = 0; strand < strands; strand++) {
    const first = strand * verticesPerStrand;
    positions.set(strandCorners(strand), 3 * first);
    for (let face = 0; face < SIDES * SEGMENTS; face++, at += 6) {
      const corner = first + face;
      const next = face % SIDES === SIDES - 1 ? corner + 1 - SIDES : corner + 1;
      indices.set([corner, next, next + SIDES, corner, next + SIDES, corner + SIDES], at);
    }
  }
  return { positions, indices };
}
