import { type BufferGeometry, MathUtils, TorusKnotGeometry } from 'three';
import { ParametricGeometry } from 'three/addons/geometries/ParametricGeometry.js';
import { hammeredNormals } from '../showcase/textures';
import { ball, Stage } from './stage';

/** A cloth that hangs in folds over a ball. */
function drape(radius: number): BufferGeometry {
  const [waist, skirt] = [1.25 * radius, 0.55];
  return new ParametricGeometry(
    (u, v, point) => {
      const [angle, fall] = [2 * Math.PI * u, Math.max(1 - v / skirt, 0)];
      const latitude = (Math.max(v - skirt, 0) / (1 - skirt)) * (Math.PI / 2 - 1e-3);
      const folds = Math.sin(9 * angle + 1.5 * Math.sin(2 * angle)) * (1 - MathUtils.smoothstep(v, 0, 0.8));
      const reach = radius * (Math.cos(latitude) + 0.25 * fall ** 2 + 0.2 * folds);
      point.set(reach * Math.sin(angle), waist * (1 - fall) + radius * Math.sin(latitude), reach * Math.cos(angle));
    },
    160,
    48,
  );
}

/** Pleated, and open at the top. */
function lantern(radius: number, height: number): BufferGeometry {
  return new ParametricGeometry(
    (u, v, point) => {
      const angle = 2 * Math.PI * u;
      const reach = radius * (0.55 + 0.45 * Math.sin(Math.PI * v)) * (1 + 0.07 * Math.abs(Math.sin(12 * (angle + v))));
      point.set(reach * Math.sin(angle), height * v, reach * Math.cos(angle));
    },
    192,
    32,
  );
}

export async function addLacquer(stage: Stage, x: number, z: number): Promise<void> {
  const sphere = ball(0.075);
  const uvs = sphere.getAttribute('uv');
  for (let vertex = 0; vertex < uvs.count; vertex++) uvs.setXY(vertex, 6 * uvs.getX(vertex), 3 * uvs.getY(vertex));
  const lacquer = stage.add('Lacquer', sphere, { metal: true, color: '#c0182a', roughness: 0.35, coat: 0 }, [x, 0, z]);
  lacquer.setNormalTexture(stage.texture(await hammeredNormals()));
}

export function addVelvet(stage: Stage, x: number, z: number): void {
  stage.add('Velvet', drape(0.066), { color: '#0a1038', roughness: 1, sheen: '#b4c4ff' }, [x, 0, z]);
}

export function addLantern(stage: Stage, x: number, z: number): void {
  stage.add('Lantern', lantern(0.072, 0.17), { color: '#a89c88', roughness: 0.7, translucent: '#ffc880' }, [x, 0, z]);
  stage.addLamp('Candle', { color: '#ffd9a8', intensity: 0.011, at: [x, 0.06, z] });
}

export async function layers(): Promise<Uint8Array> {
  const stage = new Stage();
  stage.addSweep({ color: '#56524f', roughness: 0.5 });
  await addLacquer(stage, -0.31, 0);
  addVelvet(stage, -0.105, 0);
  addLantern(stage, 0.11, 0);
  const titanium = { metal: true, color: '#9a948e', roughness: 0.22, film: { ior: 2, nanometres: 400 } };
  const knot = stage.add('Titanium', new TorusKnotGeometry(0.046, 0.017, 160, 24), titanium, [0.305, 0.083, 0]);
  await stage.varyFilm(knot, (u) => 0.4 + 0.3 * Math.cos(2 * Math.PI * u));
  return stage.shoot([0, 0.5, 1.8], [0, 0.08, 0], 11);
}
