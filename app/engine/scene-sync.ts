import { isDeepStrictEqual } from 'node:util';
import { DEFAULT_POINT_STYLE } from '../document/points';
import type { Environment, Instance, MeshFile, Scene } from '../document/scene';
import type { Affine } from '../document/vector';
import type { NativeTracer, SceneChanges } from './addon';

export interface ShowOptions {
  /** How far the meshes' trees are built, 0 to 1. */
  onProgress?: (fraction: number) => void;
  signal?: AbortSignal;
  /** For trees that are built on the device. */
  launchMs?: number;
  /** Lays the scene out anew even if it could be edited in place, so that nothing depends on what was shown before. */
  afresh?: boolean;
}

export type SceneContent = Pick<Scene, 'meshes' | 'textures' | 'materials' | 'instances' | 'lights' | 'pointStyle'>;

const NOTHING: SceneContent = { meshes: [], textures: [], materials: [], instances: [] };
const PROGRESS_INTERVAL_MS = 50;

/** A cached file's id is a hash of its content. */
const sameById = (): boolean => true;

const isSameList = <T>(a: T[], b: T[]): boolean =>
  a === b || (a.length === b.length && a.every((item, at) => item === b[at]));

const isSameMotion = (a: Affine[] = [], b: Affine[] = []): boolean =>
  a.length === b.length && a.every((key, at) => isSameList(key, b[at]));

/** A scene can have a great many, and a general comparison takes ten times as long. */
const isSameInstance = (a: Instance, b: Instance): boolean =>
  a === b ||
  (a.mesh === b.mesh &&
    isSameList(a.transform, b.transform) &&
    isSameList(a.materials, b.materials) &&
    isSameMotion(a.motion, b.motion));

function diff<T extends { id: string }>(before: T[], after: T[], isSame: (a: T, b: T) => boolean) {
  if (before === after) return { changed: [], removed: [] };
  // As after most edits.
  if (before.length === after.length && after.every(({ id }, at) => id === before[at].id))
    return { changed: after.filter((item, at) => !isSame(before[at], item)), removed: [] };
  const unmatched = new Map(before.map((item) => [item.id, item]));
  const changed = after.filter((item) => {
    const old = unmatched.get(item.id);
    unmatched.delete(item.id);
    return !old || !isSame(old, item);
  });
  return { changed, removed: [...unmatched.keys()] };
}

/** Keeps a tracer in step with a scene and its light, by sending only what differs from what it holds. */
export class SceneSync {
  private content = NOTHING;
  private environment: Environment | null = null;
  private lastCall: Promise<unknown> = Promise.resolve();

  constructor(private readonly tracer: NativeTracer) {}

  /**
   * Calls take effect in the order made, and launches may go on meanwhile. If one fails or is aborted, the tracer
   * keeps what it showed. A null scene leaves the environment alone in view. Neither argument may change afterwards.
   */
  show(scene: SceneContent | null, environment: Environment, options: ShowOptions = {}): Promise<void> {
    const call = this.lastCall.then(() => this.apply(scene ?? NOTHING, environment, options));
    this.lastCall = call.catch(() => undefined);
    return call;
  }

  /** At once, for a scene that needs no new mesh. If nothing differs, the film stays. */
  change(scene: SceneContent, environment: Environment): void {
    const { remove, ...added } = this.changesTo(scene, environment);
    const isNews = ([name, part]: [string, unknown]) => name === 'lights' || !Array.isArray(part) || part.length > 0;
    const changes: SceneChanges = Object.fromEntries(Object.entries(added).filter(isNews));
    if (Object.values(remove).some((ids) => ids.length > 0)) changes.remove = remove;
    if (Object.keys(changes).length > 0) this.tracer.update(changes);
    this.content = scene;
    this.environment = environment;
  }

  private async apply(next: SceneContent, environment: Environment, options: ShowOptions): Promise<void> {
    options.signal?.throwIfAborted();
    const { changed } = diff(this.content.meshes, next.meshes, sameById);
    if (changed.length > 0) await this.prepare(changed, options);
    this.tracer.update({ ...this.changesTo(next, environment), ...(options.afresh && { environment }) });
    this.content = next;
    this.environment = environment;
  }

  private changesTo(next: SceneContent, environment: Environment) {
    const meshes = diff(this.content.meshes, next.meshes, sameById);
    const textures = diff(this.content.textures, next.textures, sameById);
    const materials = diff(this.content.materials, next.materials, isDeepStrictEqual);
    const instances = diff(this.content.instances, next.instances, isSameInstance);
    const { lights = [], pointStyle = DEFAULT_POINT_STYLE } = next;
    return {
      meshes: meshes.changed.map(({ id }) => id),
      textures: textures.changed,
      materials: materials.changed,
      instances: instances.changed,
      ...(isDeepStrictEqual(environment, this.environment) ? {} : { environment }),
      ...(isDeepStrictEqual(lights, this.content.lights ?? []) ? {} : { lights }),
      ...(isDeepStrictEqual(pointStyle, this.content.pointStyle ?? DEFAULT_POINT_STYLE) ? {} : { pointStyle }),
      remove: {
        meshes: meshes.removed,
        textures: textures.removed,
        materials: materials.removed,
        instances: instances.removed,
      },
    };
  }

  private async prepare(meshes: MeshFile[], { onProgress, signal, launchMs }: ShowOptions): Promise<void> {
    const cancel = (): void => this.tracer.cancelPrepare();
    const timer = setInterval(() => onProgress?.(this.tracer.prepareProgress()), PROGRESS_INTERVAL_MS);
    signal?.addEventListener('abort', cancel);
    try {
      await this.tracer.prepareMeshes(meshes, launchMs);
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', cancel);
    }
    signal?.throwIfAborted();
    onProgress?.(1);
  }
}
