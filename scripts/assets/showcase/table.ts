// A round marble table top, inlaid with rings of tiles. The mosaic's bed is at y = 0.
import { TorusGeometry, Vector3 } from 'three';
import { slab } from './lathe';
import type { Materials } from './materials';
import type { Model } from './model';
import { type Mosaic, TILE_THICKNESS } from './mosaic';

const TILE_SIZE = 0.018;
const RINGS = 37;
const MOSAIC_RADIUS = RINGS * TILE_SIZE;
const THICKNESS = 0.05;

/** The height that things stand at. */
export const TABLE_TOP = (TILE_SIZE * TILE_THICKNESS) / 2;

/** The border, outermost ring first: b is dark blue, t turquoise, g gold and a dot ivory. */
const BORDER = [
  'gggggggggg',
  'bbbbbbbbbb',
  'bbbbbtbbbb',
  'bbbbt.tbbb',
  'gbbt.g.tbb',
  'bbbbt.tbbb',
  'bbbbbtbbbb',
  'bbbbbbbbbb',
  'gggggggggg',
];
const BORDER_REPEATS = 21;

export function addTable(model: Model, mosaic: Mosaic, materials: Materials): void {
  const glazes = {
    b: () => mosaic.pick(materials.blues, 0.1),
    t: () => mosaic.pick(materials.blues, 0.72),
    g: () => mosaic.pick(materials.golds, 0.5),
    '.': () => mosaic.pick(materials.ivories, 0.5),
  };
  for (let ring = 0; ring < RINGS; ring++) {
    const radius = MOSAIC_RADIUS - (ring + 0.5) * TILE_SIZE;
    const inBorder = ring < BORDER.length;
    const pattern = inBorder ? BORDER[ring] : '.';
    const count = inBorder ? BORDER_REPEATS * pattern.length : Math.round((2 * Math.PI * radius) / TILE_SIZE);
    for (let tile = 0; tile < count; tile++) {
      // Outside the border each ring starts at its own angle, so that joints do not line up.
      const angle = (2 * Math.PI * tile) / count + (inBorder ? 0 : ring);
      const seat = {
        centre: new Vector3(radius * Math.cos(angle), 0, radius * Math.sin(angle)),
        normal: new Vector3(0, 1, 0),
        along: new Vector3(-Math.sin(angle), 0, Math.cos(angle)),
        width: (2 * Math.PI * radius) / count,
        height: TILE_SIZE,
      };
      mosaic.set(seat, glazes[pattern[tile % pattern.length] as keyof typeof glazes]());
    }
  }

  model.add('Mosaic bed', slab(MOSAIC_RADIUS, 0.004, 0.001), materials.grout, new Vector3(0, -0.003, 0));
  const rim = new TorusGeometry(MOSAIC_RADIUS + 0.005, 0.005, 12, 192).rotateX(Math.PI / 2);
  model.add('Rim', rim, materials.satinBrass);
  const top = slab(MOSAIC_RADIUS + 0.09, THICKNESS, 0.012);
  model.add('Table', top, materials.marble, new Vector3(0, -THICKNESS - 0.001, 0));
}
