// The grey ball, the chrome ball and the colour chart, by which light is judged.
import { compose, multiply, translation } from '../affine';
import type { Camera } from '../camera';
import { srgbToLinear } from '../color';
import { targetDistance } from '../lens';
import { PLAIN_VALUES, type Material, type MaterialValues } from '../material';
import { axesOf, heightAt } from '../projection';
import { rotationAbout, toDegrees } from '../rotation';
import type { CachedFile, Instance, MeshFile } from '../scene';
import type { Vec3 } from '../vector';
import { add, scale, subtract } from '../vector-math';
import type { References } from './edits';

/** What the references and the swatches are made of. The first two reach from -1 to 1, and the square faces +Z. */
export interface Props {
  ball: MeshFile;
  square: MeshFile;
  /** For the swatches of hair and of volumes. */
  tuft: MeshFile;
  puff: MeshFile;
  /** The swatches' light. */
  studio: CachedFile;
}

/** No path from a file has a second opening bracket. */
export const REFERENCES_PATH = '[[References]]';

/** The 24 patches of the ColorChecker chart, as its published sRGB values, row by row. */
const CHART = [
  ...[
    0x735244, 0xc29682, 0x627a9d, 0x576c43, 0x8580b1, 0x67bdaa, 0xd67e2c, 0x505ba6, 0xc15a63, 0x5e3c6c, 0x9dbc40,
    0xe0a32e,
  ],
  ...[
    0x383d96, 0x469449, 0xaf363c, 0xe7c71f, 0xbb5695, 0x0885a1, 0xf3f3f2, 0xc8c8c8, 0xa0a0a0, 0x7a7a79, 0x555555,
    0x343434,
  ],
];
const CHART_COLUMNS = 6;
/** In diameters of a ball. */
const PATCH_STEP = 0.25;
const WIDTH = 3.9;

const linearOf = (hex: number) => [16, 8, 0].map((shift) => srgbToLinear(((hex >> shift) & 255) / 255)) as Vec3;
const matte = (baseColor: Vec3): Partial<MaterialValues> => ({ baseColor, roughness: 1, specular: 0 });

interface Piece {
  name: string;
  shape: 'ball' | 'square';
  at: Vec3;
  reach: Vec3;
  values: Partial<MaterialValues>;
}

const PIECES: Piece[] = [
  { name: 'Grey ball', shape: 'ball', at: [-1.45, 0, 0], reach: [0.5, 0.5, 0.5], values: matte([0.18, 0.18, 0.18]) },
  {
    ...{ name: 'Chrome ball', shape: 'ball', at: [-0.3, 0, 0], reach: [0.5, 0.5, 0.5] },
    values: { baseColor: [0.9, 0.9, 0.9], metallic: 1, roughness: 0 },
  },
  { name: 'Chart', shape: 'square', at: [1.15, 0, 0], reach: [0.79, 0.54, 1], values: matte([0.02, 0.02, 0.02]) },
  ...CHART.map((hex, index): Piece => {
    const [column, row] = [index % CHART_COLUMNS, Math.floor(index / CHART_COLUMNS)];
    const at: Vec3 = [1.15 + (column - 2.5) * PATCH_STEP, (1.5 - row) * PATCH_STEP, 0.003];
    return {
      name: `Chart/Patch ${index + 1}`,
      shape: 'square',
      at,
      reach: [0.11, 0.11, 1],
      values: matte(linearOf(hex)),
    };
  }),
];

const idOf = ({ name }: Piece): string => `${REFERENCES_PATH}/${name}`;

export const REFERENCE_PATHS = PIECES.map(idOf);

export const REFERENCE_MATERIALS: Material[] = PIECES.map((piece) => ({
  ...{ id: idOf(piece), name: piece.name },
  ...{ ...PLAIN_VALUES, ...piece.values, textures: {} },
}));

export function referenceInstances(
  { position, size, turnDegrees }: References,
  props: Props,
  origin: Vec3,
): Instance[] {
  const place = multiply(translation(subtract(position, origin)), rotationAbout([0, 1, 0], turnDegrees));
  return PIECES.map((piece) => ({
    ...{ id: idOf(piece), mesh: props[piece.shape].id, materials: [idOf(piece)] },
    transform: multiply(place, compose(scale(piece.at, size), [0, 0, 0, 1], scale(piece.reach, size))),
  }));
}

/** At the lower left of the view, and near enough to be in front of most things. */
export function referencesInView(camera: Camera, aspect: number, origin: Vec3): References {
  const { forward, right, up } = axesOf(camera);
  const depth = 0.45 * targetDistance(camera);
  const height = heightAt(camera, depth);
  const size = height * Math.min(0.11, (0.6 * aspect) / WIDTH);
  const across = add(
    scale(right, (WIDTH / 2 + 1.1) * size - (height * aspect) / 2),
    scale(up, 1.3 * size - height / 2),
  );
  const position = add(add(camera.position, origin), add(scale(forward, depth), across));
  return { position, size, turnDegrees: toDegrees(Math.atan2(-right[2], right[0])) };
}
