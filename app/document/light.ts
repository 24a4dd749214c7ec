import { transformDirection, transformPoint } from './affine';
import type { Affine, Vec3 } from './vector';
import { normalize } from './vector-math';

interface Emitting {
  id: string;
  name: string;
  /** Linear Rec. 709. It multiplies the intensity. */
  color: Vec3;
  intensity: number;
}

/** A surface `d` metres away gets intensity x cos / d^2. */
export interface PointLight extends Emitting {
  type: 'point';
  position: Vec3;
  /** Of the ball that shines, in metres. It softens shadows and keeps the power. */
  radius: number;
}

export interface SpotLight extends Omit<PointLight, 'type'> {
  type: 'spot';
  /** The way the light travels, as in all the kinds below. */
  direction: Vec3;
  /** From the axis, in radians. Between them, light falls off as the square of glTF's ramp. */
  innerAngle: number;
  outerAngle: number;
}

/** A surface gets intensity x cos. */
export interface DirectionalLight extends Emitting {
  type: 'directional';
  direction: Vec3;
  /** Of its disc in the sky, in radians. */
  angularRadius: number;
}

/** It shines from one side, and its intensity is its radiance. A disc of unequal sides is an ellipse. */
export interface AreaLight extends Emitting {
  type: 'rectangle' | 'disc';
  position: Vec3;
  direction: Vec3;
  /** Which way `height` runs. It need not be square to the direction. */
  up: Vec3;
  width: number;
  height: number;
}

/** In scene space. A light shows in reflections, but the camera does not see it and it casts no shadow. */
export type Light = PointLight | SpotLight | DirectionalLight | AreaLight;

export const MAX_LIGHTS = 65_536;

/** An area light's radiance times this is its intensity along its axis. */
export const areaOf = ({ type, width, height }: Pick<AreaLight, 'type' | 'width' | 'height'>): number =>
  width * height * (type === 'disc' ? Math.PI / 4 : 1);

/** Where `transform` puts it. With a `factor` on all lengths, it lights a model of that scale the same. */
export function movedLight(light: Light, transform: Affine, factor = 1): Light {
  const placed = { ...light };
  if ('position' in placed) placed.position = transformPoint(transform, placed.position);
  if ('direction' in placed) placed.direction = normalize(transformDirection(transform, placed.direction));
  if ('radius' in placed) {
    placed.radius *= factor;
    placed.intensity *= factor ** 2;
  }
  if ('up' in placed) {
    placed.up = normalize(transformDirection(transform, placed.up));
    placed.width *= factor;
    placed.height *= factor;
  }
  return placed;
}
