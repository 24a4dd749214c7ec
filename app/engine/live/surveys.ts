// Asks the tracer what lies where in a view. Each of these replaces the film.
import { reflected } from '../../document/highlight';
import { cloudIdsOf } from '../../document/points';
import { cropped, pointAt, rayThrough, type Place } from '../../document/projection';
import type { Scene } from '../../document/scene';
import type { Vec3 } from '../../document/vector';
import { add, length, normalize, scale } from '../../document/vector-math';
import type { Picked } from '../../protocol/child-calls';
import type { NativeTracer, View } from '../addon';
import { inTracerOrder } from '../exr-layers';
import { filmOf, tracePass, type Steps } from '../film-passes';

interface Instruments {
  tracer: NativeTracer;
  scene: Scene;
  /** Of the whole viewport. */
  view: View;
  budgetMs: number;
}

/** More would cost time and make the outline no better. */
const MOST_ID_PIXELS = 2 ** 21;
/** In distances from the camera: far more than the error of a depth. */
const LIFT = 1e-3;

function* read({ tracer, budgetMs }: Instruments, view: View, output: View['output']): Steps<Float32Array> {
  yield* tracePass(tracer, view, output, { samples: 1, budgetMs });
  return filmOf(tracer, view);
}

/** Null where the view meets nothing. */
export function* pickAt(instruments: Instruments, { x, y }: Place): Steps<Picked | null> {
  const { scene, view } = instruments;
  const aspect = view.width / view.height;
  const camera = { ...view.camera, apertureRadius: 0 };
  const [width, height] = [1 / view.width, 1 / view.height];
  const speck = cropped(camera, aspect, { x: x - width / 2, y: y - height / 2, width, height });
  const pixel: View = { ...view, camera: speck, width: 1, height: 1, pixelFilter: 'box' };
  const [objectId] = yield* read(instruments, pixel, 'objectId');
  if (objectId < 0.5) return null;
  const [materialId] = yield* read(instruments, pixel, 'materialId');
  const [depth] = yield* read(instruments, pixel, 'depth');
  const normal = normalize([...(yield* read(instruments, pixel, 'normal'))].slice(0, 3) as Vec3);
  const point = pointAt(camera, aspect, { x, y }, depth);
  const mirrored = reflected(rayThrough(camera, aspect, { x, y }).direction, normal);
  const position = add(point, scale(normal, LIFT * depth));
  const onward = { position, target: add(position, scale(mirrored, depth)), up: normal, fovDegrees: 1 };
  const [clearance] =
    length(mirrored) > 0 && depth > 0 ? yield* read(instruments, { ...pixel, camera: onward }, 'depth') : [0];
  return {
    path: inTracerOrder(scene.instances)[Math.round(objectId) - 1].id,
    material: inTracerOrder(scene.materials)[Math.round(materialId) - 1].id,
    ...{ point, depth, mirrored, clearance: clearance > 0 ? clearance : null },
  };
}

/** For each pixel, 0 or 1 + a place in `paths`. */
export interface IdImage {
  width: number;
  height: number;
  ids: Uint32Array;
  paths: string[];
  /** Those of the paths that are point clouds. */
  clouds: Set<string>;
}

export function* traceIds(instruments: Instruments): Steps<IdImage> {
  const { scene, view } = instruments;
  const divisor = Math.ceil(Math.sqrt((view.width * view.height) / MOST_ID_PIXELS));
  const [width, height] = [Math.ceil(view.width / divisor), Math.ceil(view.height / divisor)];
  const film = yield* read(instruments, { ...view, width, height }, 'objectId');
  const ids = new Uint32Array(width * height);
  for (let pixel = 0; pixel < ids.length; pixel++) ids[pixel] = film[4 * pixel] + 0.5;
  const cloudMeshes = cloudIdsOf(scene.meshes);
  const clouds = new Set(scene.instances.filter(({ mesh }) => cloudMeshes.has(mesh)).map(({ id }) => id));
  return { width, height, ids, paths: inTracerOrder(scene.instances).map(({ id }) => id), clouds };
}
