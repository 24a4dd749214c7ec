// The first scene: a still life round a mosaic ring. Lengths are in metres.
import { MathUtils, SphereGeometry, Vector3 } from 'three';
import { createMaterials } from './materials';
import { Model } from './model';
import { Mosaic } from './mosaic';
import { addRing } from './ring';
import { addTable, TABLE_TOP } from './table';
import { bowl, flutedBottle } from './vessels';

/** The camera looks from the side that the studio is lit for. */
const VIEW_YAW = MathUtils.degToRad(31);

/** A point as the camera sees it: to the right of the table's centre, towards the camera, and above the table. */
function onTable(right: number, forward: number, up = 0): Vector3 {
  return new Vector3(right, TABLE_TOP + up, forward).applyAxisAngle(new Vector3(0, 1, 0), VIEW_YAW);
}

export async function makeShowcase(): Promise<Uint8Array> {
  const model = new Model();
  const materials = await createMaterials(model.document);
  const mosaic = new Mosaic();

  addTable(model, mosaic, materials);
  addRing(model, mosaic, materials, onTable(0.08, -0.08), VIEW_YAW - MathUtils.degToRad(24));
  mosaic.addTo(model);

  model.add('Tall bottle', flutedBottle(0.44, '#e6dfd0', '#efeae0'), materials.porcelain, onTable(-0.37, -0.12));
  model.add('Small bottle', flutedBottle(0.23, '#0c2a52', '#3a9aa3'), materials.porcelain, onTable(-0.41, 0.15));
  model.add('Bowl', bowl(0.12), materials.hammeredBrass, onTable(0.37, 0.2));
  const balls = [
    { material: materials.steel, radius: 0.058, right: -0.19, forward: 0.27 },
    { material: materials.satinBrass, radius: 0.036, right: 0.17, forward: 0.34 },
    { material: materials.copper, radius: 0.024, right: -0.09, forward: 0.36 },
  ];
  for (const { material, radius, right, forward } of balls) {
    const ball = new SphereGeometry(radius, 64, 32).deleteAttribute('uv');
    model.add(`${material.getName()} ball`, ball, material, onTable(right, forward, radius));
  }

  model.addCamera(onTable(0, 2, 0.72), onTable(0, 0, 0.225), 26);
  return model.toGlb();
}
