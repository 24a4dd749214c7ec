// A clock under a glass dome, in a room whose only light comes through a pane.
import { BoxGeometry, CylinderGeometry, LatheGeometry, Path, PlaneGeometry, TorusGeometry } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Vec3 } from '../../../app/document/vector';
import { slab } from '../showcase/lathe';
import { bowl, flutedBottle } from '../showcase/vessels';
import { Stage } from './stage';

const BRASS = { metal: true, color: '#eccb8c', roughness: 0.25 };
/** In the left wall. */
const WINDOW = { x: -0.7, low: 0.12, high: 1.1, back: -0.25, front: 0.75 };

function block(min: Vec3, max: Vec3): BoxGeometry {
  const [x, y, z] = min.map((low, axis) => (low + max[axis]) / 2);
  return new BoxGeometry(...max.map((high, axis) => high - min[axis])).translate(x, y, z);
}

function addWalls(stage: Stage): void {
  const { x, low, high, back, front } = WINDOW;
  const wall = (y0: number, y1: number, z0: number, z1: number) => block([x - 0.05, y0, z0], [x, y1, z1]);
  const [right, top, near, far] = [1.1, 1.4, 2, -0.35];
  const walls = [
    ...[wall(0, low, far, near), wall(high, top, far, near), wall(low, high, far, back), wall(low, high, front, near)],
    block([x, top, far], [right, top + 0.05, near]),
    block([right, 0, far], [right + 0.05, top, near]),
    block([x, 0, near], [right, top, near + 0.05]),
  ];
  stage.add('Walls', mergeGeometries(walls), { color: '#ece8e0', roughness: 1 });
  stage.add('Back wall', block([x - 0.05, 0, far - 0.05], [right, top, far]), { color: '#a9bdc0', roughness: 1 });
  stage.add('Table', block([x - 0.05, -0.05, far], [right, 0, near]), { color: '#b99a78', roughness: 0.4 });
  const bars = [1, 2].flatMap((third) => {
    const [y, z] = [low + (third * (high - low)) / 3, back + (third * (front - back)) / 3];
    return [wall(y - 0.012, y + 0.012, back, front), wall(low, high, z - 0.012, z + 0.012)];
  });
  stage.add('Bars', mergeGeometries(bars), { roughness: 0.5 });
  const pane = new PlaneGeometry(front - back, high - low).rotateY(Math.PI / 2);
  stage.add('Pane', pane, { clear: true }, [x - 0.025, (low + high) / 2, (back + front) / 2]);
}

function addClock(stage: Stage): void {
  const [radius, height] = [0.075, 0.16];
  const face: Vec3 = [0, height, 0];
  const mark = (turns: number, from: number, to: number, width: number) =>
    block([-width / 2, from * radius, 0.0105], [width / 2, to * radius, 0.012]).rotateZ(-2 * Math.PI * turns);
  const ticks = Array.from({ length: 60 }, (_, minute) =>
    minute % 5 ? mark(minute / 60, 0.85, 0.92, 0.001) : mark(minute / 60, 0.72, 0.92, 0.0035),
  );
  const hands = [mark(0.845, -0.12, 0.5, 0.005), mark(0.14, -0.15, 0.78, 0.0035)].map((hand) =>
    hand.translate(0, 0, 0.003),
  );
  stage.add(
    'Dial',
    new CylinderGeometry(radius, radius, 0.02, 64).rotateX(Math.PI / 2),
    { color: '#f2ecdc', roughness: 0.6 },
    face,
  );
  stage.add('Marks', mergeGeometries([...ticks, ...hands]), { color: '#10141c', roughness: 0.5 }, face);
  stage.add('Bezel', new TorusGeometry(radius + 0.004, 0.008, 16, 96).scale(1, 1, 1.8), BRASS, face);
  stage.add('Stem', new CylinderGeometry(0.008, 0.035, 0.06, 48), BRASS, [0, 0.05, 0]);
  stage.add('Base', slab(0.125, 0.022, 0.006), { color: '#2a1a12', roughness: 0.2 });
  const outline = new Path()
    .moveTo(0.11, 0.02)
    .lineTo(0.11, 0.17)
    .absarc(0, 0.18, 0.11, 0, Math.PI / 2);
  outline
    .absarc(0, 0.18, 0.106, Math.PI / 2, 0, true)
    .lineTo(0.106, 0.17)
    .lineTo(0.106, 0.02);
  const dome = new LatheGeometry(outline.getPoints(16), 96);
  dome.normalizeNormals();
  stage.add('Dome', dome, { solid: { ior: 1.5 } });
}

export function room(): Promise<Uint8Array> {
  const stage = new Stage();
  addWalls(stage);
  addClock(stage);
  stage.add('Bottle', flutedBottle(0.3, '#0c2a52', '#3a9aa3'), { roughness: 0.15 }, [-0.29, 0, -0.08]);
  stage.add('Bowl', bowl(0.1), BRASS, [0.29, 0, 0.03]);
  return stage.shoot([0.2, 0.33, 1.5], [0, 0.15, 0], 17);
}
