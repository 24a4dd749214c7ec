import { type BufferGeometry, CylinderGeometry, LatheGeometry, Vector2 } from 'three';
import { toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import type { ProfilePoint } from '../showcase/lathe';
import { ball, Stage } from './stage';

/** Keeps glass out of the floor's own plane. */
const LIFT = 0.0003;
const GLASS = { ior: 1.5 };

// prettier-ignore
const TUMBLER: ProfilePoint[] = [
  [0, 0], [0.044, 0], [0.047, 0.003], [0.056, 0.168], [0.054, 0.17], [0.052, 0.168], [0.043, 0.022], [0, 0.02],
];
/** It reaches a little into the tumbler's wall, so that no air lies between them. */
// prettier-ignore
const DRINK: ProfilePoint[] = [[0, 0.018], [0.0445, 0.02], [0.0502, 0.11], [0, 0.11]];
// prettier-ignore
const GEM: ProfilePoint[] = [[0, 0], [0.07, 0.06], [0.07, 0.063], [0.058, 0.076], [0.039, 0.085], [0, 0.085]];

/** Edges sharper than `creaseRadians` stay sharp. Creasing joins points a hundredth of a unit apart, hence the scaling. */
function turned(profile: ProfilePoint[], segments: number, creaseRadians: number): BufferGeometry {
  const solid = new LatheGeometry(
    profile.map((point) => new Vector2(...point).multiplyScalar(1000)),
    segments,
  );
  return toCreasedNormals(solid.deleteAttribute('uv'), creaseRadians).scale(0.001, 0.001, 0.001);
}

export function addDrink(stage: Stage, x: number, z: number): void {
  stage.add('Tumbler', turned(TUMBLER, 64, 0.5), { solid: GLASS }, [x, LIFT, z]);
  stage.add('Drink', turned(DRINK, 64, 0.5), { solid: { ior: 1.33, tint: '#f0a030', metres: 0.07 } }, [x, LIFT, z]);
  const straw = new CylinderGeometry(0.004, 0.004, 0.215, 16).translate(0, 0.1075, 0).rotateZ(-0.47);
  stage.add('Straw', straw, { color: '#c8322b', roughness: 0.3 }, [x - 0.033, 0.025, z]);
}

/** It lies on its side. */
export function addGem(stage: Stage, x: number, z: number): void {
  const gem = turned(GEM, 12, 0.01).rotateX(Math.atan2(GEM[1][1], GEM[1][0])).rotateY(-0.5);
  stage.add('Gem', gem, { solid: { ior: 2.4, dispersion: 1 } }, [x, LIFT, z]);
}

export async function addBubble(stage: Stage, x: number, z: number): Promise<void> {
  const soap = stage.add('Bubble', ball(0.07), { clear: true, film: { ior: 2.1, nanometres: 700 } }, [x, 0.05, z]);
  await stage.varyFilm(
    soap,
    (u, v) => 0.85 - 0.6 * v + 0.12 * Math.sin(6 * Math.PI * u + 9 * v) * Math.sin(Math.PI * v),
  );
}

export async function glassware(): Promise<Uint8Array> {
  const stage = new Stage();
  const checks = await stage.painted(128, (u, v) => (u < 0.5 === v < 0.5 ? [0.52, 0.53, 0.54] : [0.3, 0.33, 0.38]));
  stage.addSweep({ roughness: 0.6 }, 0.09).setBaseColorTexture(checks);
  stage.add('Smooth', ball(0.065), { solid: GLASS }, [-0.385, LIFT, 0]);
  stage.add('Frosted', ball(0.065), { solid: GLASS, roughness: 0.3 }, [-0.235, LIFT, 0]);
  stage.add('Tinted', ball(0.065), { solid: { ...GLASS, tint: '#38b0c8', metres: 0.1 } }, [-0.085, LIFT, 0]);
  addDrink(stage, 0.06, 0);
  addGem(stage, 0.225, 0);
  await addBubble(stage, 0.375, 0);
  return stage.shoot([0, 0.55, 1.8], [0, 0.095, 0], 12.2);
}
