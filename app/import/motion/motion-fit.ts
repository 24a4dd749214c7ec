import type { Instance, MeshFile } from '../../document/scene';
import type { Affine } from '../../document/vector';
import type { Geometry } from '../imported-model';
import type { Report } from '../report';
import { contentId, type SceneCache } from '../scene-cache';
import type { Moments } from './moments';
import { cameraMover, MeshMover, objectMover, type Mover } from './movers';
import { poseFile } from './pose-files';

export type MovingGeometry = Pick<Geometry, 'meshes' | 'instances' | 'cameras'>;

const NOTES = {
  fleeting: 'it comes or goes while the shutter is open, and shows throughout',
  tooFast: 'it moves too fast for the blur to follow exactly; a shorter shutter would mend that',
  triangles: 'its triangles change while the shutter is open, so only its transform blurs',
  shape: 'its shape changes while the shutter is open, and it blurs only as a whole',
};

/** Fits keys to all that moves in a model, as more of its moments become known. */
export class MotionFit {
  private readonly objects = new Map<string, Mover<Affine>>();
  /** By object. Those that go through the same poses share one. */
  private readonly meshes = new Map<string, MeshMover>();
  private readonly unblended = new Set<MeshMover>();
  private readonly cameras: Mover<Affine>[];

  constructor(
    private readonly still: Geometry,
    private readonly moments: Moments,
  ) {
    this.cameras = moments.middle.cameras.map((_, index) => cameraMover(moments, index, still.bounds));
  }

  /** The moments must hold the keys of `known` segments. False if something needs more of them. */
  fit(known: number): boolean {
    const { moments, objects, meshes, unblended } = this;
    const { shares } = moments;
    const shared = new Map<string, MeshMover>();
    for (const id of moments.changing) {
      if (!objects.has(id)) objects.set(id, objectMover(moments, id));
      const mover = meshes.get(id);
      if (mover && (mover.track.segments !== undefined || unblended.has(mover))) continue;
      const shapes = shares.map((share) => moments.objectAt(id, share).shape);
      if (shapes.every(({ fingerprint }) => fingerprint === shapes[0].fingerprint)) continue;
      const key = shapes.map(({ fingerprint, file }) => fingerprint + file.id).join();
      if (!shared.has(key)) shared.set(key, new MeshMover(moments, id));
      meshes.set(id, shared.get(key)!);
    }
    for (const mover of shared.values()) if (!mover.canBlend()) unblended.add(mover);
    const blending = [...shared.values()].filter((mover) => !unblended.has(mover));
    const open = [...objects.values(), ...blending, ...this.cameras].filter(
      ({ track }) => track.segments === undefined,
    );
    for (const { track } of open) track.fit(shares, known);
    return open.every(({ track }) => track.segments !== undefined);
  }

  /** The model with its keys. What stands still is the very same as in the still. */
  async apply(cache: SceneCache, report: Report): Promise<MovingGeometry> {
    const posed = new Map<MeshMover, MeshFile>();
    for (const mover of new Set(this.meshes.values())) {
      const shapes = mover.track.keys(mover.valueAt);
      if (!shapes) continue;
      const poses = await Promise.all(shapes.map((shape) => poseFile(shape, mover.own, cache)));
      const id = contentId([mover.own.file, ...poses].map((file) => file.id));
      posed.set(mover, { ...mover.own.file, id, poses: poses.map(({ file }) => file) });
    }
    const instances = this.still.instances.map((instance): Instance => {
      const [object, mesh] = [this.objects.get(instance.id), this.meshes.get(instance.id)];
      if (!object) return instance;
      this.explain(instance.id, report);
      const motion = object.track.keys(object.valueAt);
      return { ...instance, mesh: (mesh && posed.get(mesh)?.id) ?? instance.mesh, ...(motion && { motion }) };
    });
    const used = new Set(instances.map(({ mesh }) => mesh));
    const cameras = this.still.cameras.map((camera, index) => {
      const { track, valueAt } = this.cameras[index];
      if (track.isTooFast) report.add('ignored', { type: 'camera', name: camera.name }, NOTES.tooFast);
      const motion = track.keys(valueAt);
      return motion ? { ...camera, motion } : camera;
    });
    return { instances, cameras, meshes: [...this.still.meshes, ...posed.values()].filter(({ id }) => used.has(id)) };
  }

  private explain(id: string, report: Report): void {
    const subject = { type: 'object', name: id } as const;
    const mesh = this.meshes.get(id);
    if (this.moments.fleeting.has(id)) report.add('assumed', subject, NOTES.fleeting);
    if (this.objects.get(id)?.track.isTooFast || mesh?.track.isTooFast) report.add('ignored', subject, NOTES.tooFast);
    if (mesh && this.unblended.has(mesh))
      report.add('ignored', subject, mesh.own.faces ? NOTES.triangles : NOTES.shape);
  }
}
