// The centrepiece: an upright ring, thick at the foot and thin at the crown, wound with rows of tiles.
import { CylinderGeometry, Matrix4, SphereGeometry, Vector3 } from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { slab } from './lathe';
import type { Materials } from './materials';
import type { Model } from './model';
import type { Mosaic, Seat } from './mosaic';

const RADIUS = 0.215;
const TUBE_RADIUS = { foot: 0.092, crown: 0.04 };
const PLINTH = { radius: 0.17, height: 0.045 };
const LAMP_RADIUS = 0.058;
const ROWS = 30;
/** How often a row winds round the tube on its way round the ring. */
const TWISTS = 2;

/** `around` and `about` are in turns: round the ring from its foot, and about the tube. */
type Surface = (around: number, about: number) => Vector3;

function ringSurface(toScene: Matrix4): Surface {
  return (around, about) => {
    const [theta, phi] = [2 * Math.PI * around, 2 * Math.PI * about];
    const tube = TUBE_RADIUS.crown + ((TUBE_RADIUS.foot - TUBE_RADIUS.crown) * (1 + Math.cos(theta))) / 2;
    const reach = RADIUS + tube * Math.cos(phi);
    return new Vector3(reach * Math.sin(theta), -reach * Math.cos(theta), tube * Math.sin(phi)).applyMatrix4(toScene);
  };
}

/** The seats of one row. Each is about as wide as the row is high there, so tiles shrink towards the crown. */
function rowSeats(surface: Surface, row: number): Seat[] {
  const step = 1e-4;
  const point = (around: number, rowOffset = 0) => surface(around, (row + rowOffset) / ROWS + TWISTS * around);
  const frameAt = (around: number) => {
    const velocity = point(around + step).sub(point(around - step));
    const along = velocity.clone().normalize();
    const across = point(around, 0.5).sub(point(around, -0.5)).projectOnPlane(along);
    const normal = new Vector3().crossVectors(along, across).normalize();
    return { along, normal, height: across.length(), speed: velocity.length() / (2 * step) };
  };

  const joints = [0];
  for (let around = 0; around < 1; joints.push(around)) {
    const { height, speed } = frameAt(around);
    around += height / speed;
  }
  // Squeezed a little, so that the last tile meets the first.
  const closed = joints.map((around) => around / joints[joints.length - 1]);
  return closed.slice(1).map((end, index) => {
    const start = closed[index];
    const { along, normal, height } = frameAt((start + end) / 2);
    return { centre: point((start + end) / 2), normal, along, height, width: point(end).distanceTo(point(start)) };
  });
}

/** A glowing globe under a brass cap, on a rod that ends `drop` above its centre. */
function addPendant(model: Model, materials: Materials, centre: Vector3, drop: number): void {
  const cap = new SphereGeometry(1.04 * LAMP_RADIUS, 48, 6, 0, 2 * Math.PI, 0, 0.55);
  const rodLength = drop - LAMP_RADIUS;
  const rod = new CylinderGeometry(0.002, 0.002, rodLength, 12).translate(0, LAMP_RADIUS + rodLength / 2, 0);
  model.add('Lamp', new SphereGeometry(LAMP_RADIUS, 48, 24), materials.lamp, centre);
  model.add('Lamp cap', cap, materials.satinBrass, centre);
  model.add('Lamp rod', rod, materials.satinBrass, centre);
}

/** `foot` is the point of the floor under the ring, and `yaw` turns it from facing +Z. */
export function addRing(model: Model, mosaic: Mosaic, materials: Materials, foot: Vector3, yaw: number): void {
  const centre = foot.clone().setY(foot.y + PLINTH.height + RADIUS + TUBE_RADIUS.foot - 0.006);
  const toScene = new Matrix4().makeRotationY(yaw).setPosition(centre);
  const surface = ringSurface(toScene);

  // Two ribbons, each three rows of gold and then blues from pale to midnight.
  const ribbonRows = ROWS / 2;
  for (let row = 0; row < ROWS; row++) {
    const fromGold = (row % ribbonRows) - 3;
    for (const seat of rowSeats(surface, row)) {
      const tone = 1 - fromGold / (ribbonRows - 4);
      mosaic.set(seat, fromGold < 0 ? mosaic.pick(materials.golds, 0.5) : mosaic.pick(materials.blues, 0.92 * tone));
    }
  }
  const bed = new ParametricGeometry((u, v, target) => target.copy(surface(u, v)), 128, 48).deleteAttribute('uv');
  model.add('Ring', bed, materials.grout);

  const holeCentre = centre.clone().setY(centre.y + (TUBE_RADIUS.foot - TUBE_RADIUS.crown) / 2);
  addPendant(model, materials, holeCentre, centre.y + RADIUS - holeCentre.y);
  model.add('Plinth', slab(PLINTH.radius, PLINTH.height, 0.006), materials.marble, foot);
}
