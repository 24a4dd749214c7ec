import type { Vec3 } from '../../../../document/vector';
import { add, cross, normalize, scale, subtract } from '../../../../document/vector-math';
import type { EffectScene, MeshShape } from '../effect-scene';
import { floor, lens, matte, sheet, sun } from './parts';

const TORUS = { ring: 0.098, tube: 0.052 };
const TUBE = { radius: 0.03, ridges: 5, ridgeHeight: 0.22, twists: 3 };

/** A trefoil that winds over an upright torus, with the torus's normal there. */
function spine(share: number): { centre: Vec3; side: Vec3 } {
  const [round, through] = [4 * Math.PI * share, 6 * Math.PI * share];
  const outwards: Vec3 = [Math.sin(round), Math.cos(round), 0];
  const side = add(scale(outwards, Math.cos(through)), [0, 0, Math.sin(through)]);
  return { centre: add(scale(outwards, TORUS.ring), scale(side, TORUS.tube)), side };
}

function onTube(around: number, along: number): Vec3 {
  const { centre, side } = spine(along);
  const ahead = normalize(subtract(spine(along + 1e-4).centre, centre));
  const angle = 2 * Math.PI * (around + TUBE.twists * along);
  const radius = TUBE.radius * (1 + TUBE.ridgeHeight * Math.cos(2 * Math.PI * TUBE.ridges * around));
  return add(centre, scale(add(scale(side, Math.cos(angle)), scale(cross(ahead, side), Math.sin(angle))), radius));
}

function standing({ poses: [vertices], ...mesh }: MeshShape): MeshShape {
  const lowest = vertices.reduce((least, [, y]) => Math.min(least, y), Infinity);
  return { ...mesh, poses: [vertices.map((vertex) => subtract(vertex, [0, lowest, 0]))] };
}

/** A ridged knot with the sun behind it, so that its thin parts glow. */
export function jadeKnot(): EffectScene {
  const jade = matte('jade', [1, 1, 1], {
    subsurface: 1,
    subsurfaceColor: [0.22, 0.6, 0.4],
    subsurfaceRadius: [0.01, 0.012, 0.008],
  });
  return {
    things: [floor([0.04, 0.045, 0.058]), { shape: standing(sheet(70, 640, onTube, true)), material: jade }],
    sky: [0.08, 0.1, 0.14],
    suns: [sun('back', [0.55, 0.6, -0.7], [1, 0.93, 0.75], 6.5), sun('key', [-0.8, 0.7, 0.45], [0.85, 0.92, 1], 1.1)],
    camera: lens([0.3, 0.6, 1.4], [0, 0.155, 0], 16),
    bounces: 8,
    samples: 512,
  };
}
