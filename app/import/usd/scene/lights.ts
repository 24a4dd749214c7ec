// UsdLux. A light's intensity is its radiance, which `normalize` divides by its size.
import { transformDirection } from '../../../document/affine';
import { areaOf, type Light } from '../../../document/light';
import { toRadians } from '../../../document/rotation';
import type { Vec3 } from '../../../document/vector';
import { length } from '../../../document/vector-math';
import { lightPose } from '../../light/placing';
import type { Placement } from '../../scene-builder';
import type { Prim } from '../compose/prim';
import { fitted } from '../shading/network';

export const LIGHT_TYPES = new Set(['SphereLight', 'RectLight', 'DiskLight', 'DistantLight']);

/** The schema's fallbacks for a distant light. */
const [SUN_INTENSITY, SUN_DEGREES] = [50_000, 0.53];
const WIDEST_CONE_DEGREES = 90;
const AXES: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

/** Before USD 21.02 the names had no prefix. */
const attributeOf = (prim: Prim, name: string): string => (prim.has(`inputs:${name}`) ? `inputs:${name}` : name);
const inputOf = (prim: Prim, name: string, fallback = 0): number => prim.number(attributeOf(prim, name), fallback);
const coneDegrees = (prim: Prim): number => inputOf(prim, 'shaping:cone:angle', 180);
const isSpot = (prim: Prim): boolean => prim.typeName === 'SphereLight' && coneDegrees(prim) <= WIDEST_CONE_DEGREES;

/** What the light has that is not shown. */
export function lightLosses(prim: Prim): string[] {
  const cutsLight = coneDegrees(prim) < (prim.typeName === 'SphereLight' ? 180 : WIDEST_CONE_DEGREES);
  const has = {
    'colour temperature': inputOf(prim, 'enableColorTemperature'),
    texture: prim.text(attributeOf(prim, 'texture:file')),
    'IES profile': prim.text(attributeOf(prim, 'shaping:ies:file')),
    focus: inputOf(prim, 'shaping:focus'),
    cone: cutsLight && !isSpot(prim),
  };
  return Object.entries(has).flatMap(([feature, value]) => (value ? feature : []));
}

/** For a prim of one of LIGHT_TYPES. */
export function lightOf(prim: Prim, { id, transform }: Placement): Light {
  const input = (name: string, fallback?: number): number => inputOf(prim, name, fallback);
  const isDistant = prim.typeName === 'DistantLight';
  const brightness = input('intensity', isDistant ? SUN_INTENSITY : 1) * 2 ** input('exposure');
  const isNormalized = input('normalize') !== 0;
  const common = { id, name: prim.name, color: fitted(prim.numbers(attributeOf(prim, 'color')), [1, 1, 1]) as Vec3 };
  const { position, direction, up } = lightPose(transform);
  if (isDistant) {
    const angularRadius = Math.min(toRadians(input('angle', SUN_DEGREES)), Math.PI) / 2;
    const size = isNormalized || angularRadius <= 0 ? 1 : Math.PI * Math.sin(angularRadius) ** 2;
    return { ...common, type: 'directional', direction, angularRadius, intensity: brightness * size };
  }

  const [x, y, z] = AXES.map((axis) => length(transformDirection(transform, axis)));
  const ownRadius = input('radius', 0.5);
  if (prim.typeName === 'SphereLight') {
    const radius = (ownRadius * (x + y + z)) / 3;
    // From any side, a ball shows a quarter of its area.
    const intensity = brightness * (isNormalized ? 1 / 4 : Math.PI * radius ** 2);
    const ball = { ...common, position, intensity, radius: prim.number('treatAsPoint', 0) ? 0 : radius };
    if (!isSpot(prim)) return { ...ball, type: 'point' };
    const outerAngle = toRadians(coneDegrees(prim));
    return {
      ...ball,
      type: 'spot',
      direction,
      outerAngle,
      innerAngle: outerAngle * (1 - input('shaping:cone:softness')),
    };
  }

  const type = prim.typeName === 'DiskLight' ? 'disc' : 'rectangle';
  const side = (name: string): number => (type === 'disc' ? 2 * ownRadius : input(name, 1));
  const [width, height] = [x * side('width'), y * side('height')];
  const area = areaOf({ type, width, height });
  const intensity = isNormalized && area > 0 ? brightness / area : brightness;
  return { ...common, type, position, direction, up, width, height, intensity };
}
