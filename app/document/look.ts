// How the user wants a scene lit and shown, and what that means to the tracer.
import { boundsDiagonal, isEmptyBounds } from './bounds';
import { NEUTRAL_WHITE, type Display, type ViewTransform } from './display';
import { MAX_LIGHTS, type Light } from './light';
import { MATERIAL_RANGES } from './material';
import type { Environment, Scene } from './scene';
import type { Bounds, Vec3 } from './vector';
import { scale } from './vector-math';

export const BACKDROPS = ['environment', 'blurred', 'color', 'transparent'] as const;
export type Backdrop = (typeof BACKDROPS)[number];

export const PIXEL_FILTERS = ['box', 'tent', 'gaussian'] as const;
export type PixelFilter = (typeof PIXEL_FILTERS)[number];

/** It is flat, so that an edit is a `Partial<Look>`, and a part that is switched off keeps its values. */
export interface Look {
  /** These two apply to the sky too. */
  environmentRotationDegrees: number;
  environmentStrength: number;
  /** A sun and sky in the environment's place. */
  sky: boolean;
  sunElevationDegrees: number;
  sunAzimuthDegrees: number;
  haze: number;
  backdrop: Backdrop;
  /** Linear, 0 to 1. */
  backdropColor: Vec3;
  fileLights: boolean;
  fileLightMultiplier: number;
  /** The least radius of the file's lights, in metres. A directional one looks as large as that from across the scene. */
  fileLightRadius: number;
  /** In scene space. */
  addedLights: Light[];
  ground: boolean;
  groundReflection: number;
  groundRoughness: number;
  /** An even haze, from the ground up. */
  fog: boolean;
  /** Its optical depth along the scene's diagonal. */
  fogThickness: number;
  /** In diagonals of the scene. */
  fogHeight: number;
  /** The share of the light that it scatters and does not absorb. */
  fogColor: Vec3;
  /** The mean cosine of scattering. */
  fogAnisotropy: number;
  viewTransform: ViewTransform;
  whiteKelvin: number;
  whiteTint: number;
  pixelFilter: PixelFilter;
  /** For these two, 0 is off. The clamp is a radiance. */
  fireflyClamp: number;
  noiseTarget: number;
  denoise: boolean;
}

export const DEFAULT_LOOK: Look = {
  environmentRotationDegrees: 0,
  environmentStrength: 1,
  sky: false,
  sunElevationDegrees: 40,
  sunAzimuthDegrees: 120,
  haze: 1,
  backdrop: 'environment',
  backdropColor: [0.18, 0.18, 0.18],
  fileLights: true,
  fileLightMultiplier: 1,
  fileLightRadius: 0,
  addedLights: [],
  ground: false,
  groundReflection: 0,
  groundRoughness: 0.2,
  fog: false,
  fogThickness: 0.1,
  fogHeight: 2,
  fogColor: [1, 1, 1],
  fogAnisotropy: 0.3,
  viewTransform: 'pbrNeutral',
  whiteKelvin: NEUTRAL_WHITE.kelvin,
  whiteTint: NEUTRAL_WHITE.tint,
  pixelFilter: 'gaussian',
  fireflyClamp: 0,
  noiseTarget: 0,
  denoise: true,
};

export type LookNumber = { [Name in keyof Look]: Look[Name] extends number ? Name : never }[keyof Look];

export const LOOK_RANGES: Record<LookNumber, { min: number; max: number }> = {
  environmentRotationDegrees: { min: -360, max: 360 },
  environmentStrength: { min: 0, max: 1e9 },
  sunElevationDegrees: { min: -5, max: 90 },
  sunAzimuthDegrees: { min: -360, max: 360 },
  haze: { min: 0, max: 10 },
  fileLightMultiplier: { min: 0, max: 1e9 },
  fileLightRadius: { min: 0, max: 1e9 },
  groundReflection: { min: 0, max: 1 },
  groundRoughness: { min: 0, max: 1 },
  fogThickness: { min: 0, max: 1000 },
  fogHeight: { min: 0.001, max: 1000 },
  fogAnisotropy: MATERIAL_RANGES.scatterAnisotropy,
  whiteKelvin: { min: 2000, max: 15_000 },
  whiteTint: { min: -1, max: 1 },
  fireflyClamp: { min: 0, max: 1e15 },
  noiseTarget: { min: 0, max: 1 },
};

/** The fields of the tracer's view that a look decides. One that is off is left out. */
export interface LookView {
  background: 'environment' | 'transparent' | 'blurred';
  pixelFilter: PixelFilter;
  ground?: { height: number; reflection: number; roughness: number };
  fog?: { bottom: number; top: number; density: number; color: Vec3; anisotropy: number };
  fireflyClamp?: number;
  noiseTarget?: number;
}

type LitScene = Pick<Scene, 'lights' | 'bounds'>;

/** A wider sun is no longer a light from one side. */
const WIDEST_SUN_RADIANS = Math.PI / 4;

/** `source` is the map or the colour that the user chose. */
export function lookEnvironment(look: Look, source: Pick<Environment, 'map' | 'color'>): Environment {
  const { environmentRotationDegrees: rotationDegrees, environmentStrength: strength } = look;
  const turn = rotationDegrees === 0 ? {} : { rotationDegrees };
  if (!look.sky) return { map: source.map, color: scale(source.color, strength), ...turn };
  const sky = { elevationDegrees: look.sunElevationDegrees, azimuthDegrees: look.sunAzimuthDegrees, haze: look.haze };
  return { map: null, color: [strength, strength, strength], sky, ...turn };
}

function softened(light: Light, radius: number, { bounds }: LitScene): Light {
  if (light.type === 'point' || light.type === 'spot') return { ...light, radius: Math.max(light.radius, radius) };
  if (light.type !== 'directional') return light;
  const angle = Math.min(Math.atan2(radius, boundsDiagonal(bounds)), WIDEST_SUN_RADIANS);
  return { ...light, angularRadius: Math.max(light.angularRadius, angle) };
}

/** The file's lights and then the added ones. If there are too many, the file's last give way. */
export function lookLights(look: Look, scene: LitScene | null): Light[] {
  if (!scene?.lights || !look.fileLights) return look.addedLights;
  const own = scene.lights.slice(0, Math.max(0, MAX_LIGHTS - look.addedLights.length)).map((light) => ({
    ...softened(light, look.fileLightRadius, scene),
    intensity: light.intensity * look.fileLightMultiplier,
  }));
  return [...own, ...look.addedLights];
}

function fogAround(look: Look, bounds: Bounds): LookView['fog'] {
  const size = boundsDiagonal(bounds) || 1;
  const bottom = bounds.min[1];
  return {
    ...{ bottom, top: bottom + look.fogHeight * size, density: look.fogThickness / size },
    ...{ color: look.fogColor, anisotropy: look.fogAnisotropy },
  };
}

/** The ground lies under the scene's lowest point, and the fog on that, so an empty scene has neither. */
export function lookView(look: Look, scene: Pick<Scene, 'bounds'> | null): LookView {
  const { backdrop, pixelFilter, fireflyClamp, noiseTarget } = look;
  const view: LookView = { background: backdrop === 'color' ? 'transparent' : backdrop, pixelFilter };
  const hasFloor = scene !== null && !isEmptyBounds(scene.bounds);
  if (look.ground && hasFloor) {
    view.ground = { height: scene.bounds.min[1], reflection: look.groundReflection, roughness: look.groundRoughness };
  }
  if (look.fog && look.fogThickness > 0 && hasFloor) view.fog = fogAround(look, scene.bounds);
  if (fireflyClamp > 0) view.fireflyClamp = fireflyClamp;
  if (noiseTarget > 0) view.noiseTarget = noiseTarget;
  return view;
}

export function lookDisplay(look: Look, exposureStops: number): Display {
  return {
    exposureStops,
    viewTransform: look.viewTransform,
    whiteBalance: { kelvin: look.whiteKelvin, tint: look.whiteTint },
    ...(look.backdrop === 'color' ? { backdrop: look.backdropColor } : {}),
  };
}
