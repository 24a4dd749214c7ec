// --light KIND:KEY=VALUE:..., in the file's own coordinates.
import { InvalidArgumentError } from 'commander';
import { boundsCenter, boundsDiagonal, isEmptyBounds } from '../../document/bounds';
import { movedLight, type Light } from '../../document/light';
import type { Scene } from '../../document/scene';
import { fileToScene } from '../../document/scene-space';
import type { Vec3 } from '../../document/vector';
import { cross, length, normalize, subtract } from '../../document/vector-math';
import { colorUpTo, LARGEST_VALUE, numberFrom, numbersFrom, parseLength, parsePoint } from '../flag-values';

const SIDE = { min: 1e-15, max: LARGEST_VALUE };

const PARSERS = {
  at: parsePoint,
  to: parsePoint,
  direction: parsePoint,
  color: colorUpTo(LARGEST_VALUE),
  intensity: numberFrom(0, LARGEST_VALUE),
  radius: parseLength,
  cone: numberFrom(0.01, 180),
  inner: numberFrom(0, 180),
  angle: numberFrom(0, 90),
  size: (text: string) => numbersFrom({ width: SIDE, height: SIDE })(text.replace(/[x×]/i, ',')),
};
type Key = keyof typeof PARSERS;

const AIMED: Key[] = ['at', 'to', 'direction', 'color', 'intensity'];
const KEYS = {
  point: ['at', 'color', 'intensity', 'radius'],
  spot: [...AIMED, 'radius', 'cone', 'inner'],
  sun: [...AIMED, 'angle'],
  rectangle: [...AIMED, 'size'],
  disc: [...AIMED, 'size'],
} satisfies Record<string, Key[]>;
type Kind = keyof typeof KEYS;

export type LightFlag = { kind: Kind } & { [Name in Key]?: ReturnType<(typeof PARSERS)[Name]> };

const SUN_DEGREES = 0.53;
const CONE_DEGREES = 60;
/** Of the scene's diagonal. */
const AREA_SIDE = 0.5;

function parseSetting(kind: Kind, setting: string): [Key, unknown] {
  const [name, ...value] = setting.split('=');
  const keys: Key[] = KEYS[kind];
  const key = keys.find((known) => known === name);
  if (!key) throw new InvalidArgumentError(`A ${kind} light has no "${name}". It takes ${keys.join(', ')}.`);
  try {
    return [key, PARSERS[key](value.join('='))];
  } catch (error) {
    throw new InvalidArgumentError(`In "${setting}": ${(error as Error).message}`);
  }
}

function flawOf({ kind, at, to, direction, cone = CONE_DEGREES, inner = 0 }: LightFlag): string | null {
  if (kind === 'sun' && !at === !direction) return 'Give a sun either at=x,y,z or direction=x,y,z.';
  if (kind !== 'sun' && !at) return `Say where it is, such as ${kind}:at=0,2,1.`;
  if (to && direction) return 'Give either "to" or "direction".';
  const aim = direction ?? (at && to && subtract(to, at));
  if (aim && length(aim) === 0) return 'It points in no direction.';
  return inner > cone ? `"inner" is wider than the cone of ${cone} degrees.` : null;
}

export function parseLight(text: string, earlier: LightFlag[] = []): LightFlag[] {
  const [word, ...settings] = text.split(':');
  const kinds = Object.keys(KEYS) as Kind[];
  const kind = kinds.find((known) => known === word);
  if (!kind) throw new InvalidArgumentError(`Start with one of ${kinds.join(', ')}, such as point:at=0,2,1.`);
  const light = { kind, ...Object.fromEntries(settings.map((setting) => parseSetting(kind, setting))) };
  const flaw = flawOf(light);
  if (flaw) throw new InvalidArgumentError(flaw);
  return [...earlier, light];
}

type FileFrame = Pick<Scene, 'fileBounds' | 'upAxis' | 'metresPerUnit' | 'origin'>;

const halfAngle = (degrees: number): number => (degrees * Math.PI) / 360;

/** Without an intensity, white paper that faces it at its target has a radiance of about 1. */
function lightInFile(flag: LightFlag, id: string, { fileBounds, upAxis }: FileFrame): Light {
  const isEmpty = isEmptyBounds(fileBounds);
  const extent = (isEmpty ? 0 : boundsDiagonal(fileBounds)) || 1;
  const { kind, at: position = [0, 0, 0], to = isEmpty ? [0, 0, 0] : boundsCenter(fileBounds), radius = 0 } = flag;
  const upright: Vec3 = upAxis === 'z' ? [0, 0, 1] : [0, 1, 0];
  const offset = subtract(to, position);
  const direction = normalize(flag.direction ?? (length(offset) > 0 ? offset : subtract([0, 0, 0], upright)));
  const reach = Math.PI * (length(offset) || extent / 2) ** 2;
  const lit = (usual: number) => ({ id, name: id, color: flag.color ?? [1, 1, 1], intensity: flag.intensity ?? usual });
  switch (kind) {
    case 'point':
      return { type: kind, ...lit(reach), position, radius };
    case 'spot': {
      const { cone = CONE_DEGREES, inner = 0.75 * cone } = flag;
      const angles = { innerAngle: halfAngle(inner), outerAngle: halfAngle(cone) };
      return { type: kind, ...lit(reach), position, radius, direction, ...angles };
    }
    case 'sun':
      return { type: 'directional', ...lit(Math.PI), direction, angularRadius: halfAngle(flag.angle ?? SUN_DEGREES) };
    default: {
      const { width = AREA_SIDE * extent, height = width } = flag.size ?? {};
      const area = width * height * (kind === 'disc' ? Math.PI / 4 : 1);
      const up: Vec3 = length(cross(direction, upright)) > 1e-6 ? upright : upAxis === 'z' ? [0, 1, 0] : [0, 0, -1];
      return { type: kind, ...lit(1 + reach / area), position, direction, up, width, height };
    }
  }
}

/** In scene space. */
export function placeLights(flags: LightFlag[], scene: FileFrame): Light[] {
  return flags.map((flag, index) =>
    movedLight(lightInFile(flag, `--light ${index + 1}`, scene), fileToScene(scene), scene.metresPerUnit),
  );
}
