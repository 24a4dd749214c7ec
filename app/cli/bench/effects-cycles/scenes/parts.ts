// What the four scenes share.
import { ImprovedNoise } from 'three/examples/jsm/math/ImprovedNoise.js';
import type { Camera } from '../../../../document/camera';
import type { DirectionalLight } from '../../../../document/light';
import type { Material } from '../../../../document/material';
import type { Vec3 } from '../../../../document/vector';
import { normalize, scale } from '../../../../document/vector-math';
import { cameraAt, material } from '../../scene-parts';
import type { MeshShape, Thing } from '../effect-scene';

/** Radians. The renderers spread a much wider sun's light differently. */
const SUN_RADIUS = 0.08;
const FLOOR_REACH = 30;

const perlin = new ImprovedNoise();

/** Smooth, from about -1 to 1, with features 1 / `frequency` across. */
export const swell = ([x, y, z]: Vec3, frequency: number, slice = 0): number =>
  perlin.noise(x * frequency + 17.3 * slice, y * frequency + 5.1, z * frequency + 9.7);

/** `count` values from 0 to 1. */
export const shares = (count: number): number[] => Array.from({ length: count }, (_, at) => at / (count - 1));

export const matte = (id: string, baseColor: Vec3, changes: Partial<Material> = {}): Material =>
  material(id, { baseColor, specular: 0, roughness: 1, ...changes });

export function sun(id: string, from: Vec3, color: Vec3, intensity: number): DirectionalLight {
  const direction = scale(normalize(from), -1);
  return { type: 'directional', id, name: id, direction, color, intensity, angularRadius: SUN_RADIUS };
}

export const lens = (position: Vec3, target: Vec3, fovDegrees: number): Camera => ({
  ...cameraAt(position, target),
  fovDegrees,
});

/** A grid of `pointAt(u, v)`, which faces along the cross product of the two. A closed one joins up both ways. */
export function sheet(across: number, up: number, pointAt: (u: number, v: number) => Vec3, closed = false): MeshShape {
  const [columns, rows] = closed ? [across, up] : [across + 1, up + 1];
  const vertices = Array.from({ length: columns * rows }, (_, at) =>
    pointAt((at % columns) / across, Math.floor(at / columns) / up),
  );
  const triangles = Array.from({ length: across * up }, (_, cell): Vec3[] => {
    const corner = (right: number, above: number): number =>
      (((cell % across) + right) % columns) + ((Math.floor(cell / across) + above) % rows) * columns;
    return [
      [corner(0, 0), corner(1, 0), corner(1, 1)],
      [corner(0, 0), corner(1, 1), corner(0, 1)],
    ];
  });
  return { kind: 'mesh', poses: [vertices], triangles: triangles.flat() };
}

/** On the unit ball, by turns about Y and the share of the way from the bottom to the top. */
export function onBall(turns: number, height: number): Vec3 {
  const [around, ring] = [2 * Math.PI * turns, Math.sin(Math.PI * height)];
  return [ring * Math.sin(around), -Math.cos(Math.PI * height), ring * Math.cos(around)];
}

export const floor = (color: Vec3): Thing => ({
  shape: sheet(1, 1, (u, v) => [FLOOR_REACH * (2 * u - 1), 0, FLOOR_REACH * (1 - 2 * v)]),
  material: matte('floor', color),
});
