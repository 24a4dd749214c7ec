// USD's built-in shapes as polygons, with the schemas' fallback sizes.
import type { Prim } from '../compose/prim';
import type { Surface } from './surface';

const SEGMENTS = 48;
const QUARTER_STEPS = SEGMENTS / 4;

/** A point of an outline, as its distance from the axis and along it. */
type ProfilePoint = [radius: number, height: number];

function surfaceOf(points: number[][], faces: number[][]): Surface {
  return {
    positions: Float32Array.from(points.flat()),
    corners: Uint32Array.from(faces.flat()),
    faceSizes: Uint32Array.from(faces, (face) => face.length),
  };
}

/** Turns coordinates made for the Z axis to the prim's, keeping their handedness. */
function alongAxis(prim: Prim): (point: number[]) => number[] {
  const axis = prim.text('axis');
  return ([x, y, z]) => (axis === 'X' ? [z, y, -x] : axis === 'Y' ? [x, z, -y] : [x, y, z]);
}

/** Sweeps an outline, given from the bottom up, around the axis, and closes both ends. */
function revolve(prim: Prim, outline: ProfilePoint[]): Surface {
  const profile: ProfilePoint[] = [[0, outline[0][1]], ...outline, [0, outline[outline.length - 1][1]]];
  const points: number[][] = [];
  const rings = profile.map(([radius, height]) => {
    const first = points.length;
    const count = radius === 0 ? 1 : SEGMENTS;
    for (let step = 0; step < count; step++) {
      const angle = (2 * Math.PI * step) / SEGMENTS;
      points.push([radius * Math.cos(angle), radius * Math.sin(angle), height]);
    }
    return (step: number): number => first + (step % count);
  });
  const faces = rings.slice(1).flatMap((upper, level) => {
    const lower = rings[level];
    return Array.from({ length: SEGMENTS }, (_, i) => [...new Set([lower(i), lower(i + 1), upper(i + 1), upper(i)])]);
  });
  return surfaceOf(
    points.map(alongAxis(prim)),
    faces.filter((face) => face.length >= 3),
  );
}

/** From the equator of a sphere to its pole on the given side. */
function dome(radius: number, centre: number, side: 1 | -1): ProfilePoint[] {
  return Array.from({ length: QUARTER_STEPS + 1 }, (_, step) => {
    const angle = (step / QUARTER_STEPS) * (Math.PI / 2);
    return [step === QUARTER_STEPS ? 0 : radius * Math.cos(angle), centre + side * radius * Math.sin(angle)];
  });
}

function radiiOf(prim: Prim, fallback: number): number[] {
  return ['radiusBottom', 'radiusTop'].map((name) => prim.number(name, prim.number('radius', fallback)));
}

function cylinder(prim: Prim, [bottom, top] = radiiOf(prim, 1)): Surface {
  const half = prim.number('height', 2) / 2;
  return revolve(prim, [
    [bottom, -half],
    [top, half],
  ]);
}

function capsule(prim: Prim): Surface {
  const half = prim.number('height', 1) / 2;
  const [bottom, top] = radiiOf(prim, 0.5);
  return revolve(prim, [...dome(bottom, -half, -1).reverse(), ...dome(top, half, 1)]);
}

function sphere(prim: Prim): Surface {
  const radius = prim.number('radius', 1);
  return revolve(prim, [...dome(radius, 0, -1).reverse(), ...dome(radius, 0, 1).slice(1)]);
}

function cube(prim: Prim): Surface {
  const half = prim.number('size', 2) / 2;
  const points = Array.from({ length: 8 }, (_, corner) => [1, 2, 4].map((bit) => (corner & bit ? half : -half)));
  // prettier-ignore
  return surfaceOf(points, [[4, 5, 7, 6], [0, 2, 3, 1], [2, 6, 7, 3], [0, 1, 5, 4], [1, 3, 7, 5], [0, 4, 6, 2]]);
}

function plane(prim: Prim): Surface {
  const [x, y] = ['width', 'length'].map((name) => prim.number(name, 2) / 2);
  // prettier-ignore
  return surfaceOf([[x, y, 0], [-x, y, 0], [-x, -y, 0], [x, -y, 0]].map(alongAxis(prim)), [[0, 1, 2, 3]]);
}

export const SHAPES = new Map<string, (prim: Prim) => Surface>([
  ['Cube', cube],
  ['Sphere', sphere],
  ['Cylinder', cylinder],
  ['Cylinder_1', cylinder],
  ['Cone', (prim) => cylinder(prim, [prim.number('radius', 1), 0])],
  ['Capsule', capsule],
  ['Capsule_1', capsule],
  ['Plane', plane],
]);
