import { isDeepStrictEqual } from 'node:util';
import { editedScene } from '../../document/edits/edited-scene';
import { NO_EDITS, type SceneEdits } from '../../document/edits/edits';
import { stockOf } from '../../document/edits/stock';
import type { ObjectTree } from '../../document/edits/object-tree';
import { namesOf, pick } from '../../document/fields';
import { DEFAULT_LOOK, lookEnvironment, lookLights, type Look } from '../../document/look';
import { spun, type Spin } from '../../document/motion-spin';
import type { Environment, Scene } from '../../document/scene';
import type { Content } from '../../protocol/child-calls';
import type { NativeTracer, View } from '../addon';
import { checkpointKey } from '../checkpoint';
import { SceneSync, type ShowOptions } from '../scene-sync';

interface Dressed {
  scene: Scene;
  environment: Environment;
}

function dressed(content: Content, edits: SceneEdits, look: Look, spin: Spin | undefined): Dressed {
  const scene = editedScene(content, edits);
  const environment = lookEnvironment(look, { map: content.environmentMap, color: [1, 1, 1] });
  const instances = spun(scene.instances, spin);
  return { scene: { ...scene, instances, lights: lookLights(look, scene) }, environment };
}

/** Whether two looks light any content alike. */
export function isSameLighting(...looks: [Look, Look]): boolean {
  const [a, b] = looks.map((look) => [
    lookEnvironment(look, { map: null, color: [1, 1, 1] }),
    look.fileLights && [look.fileLightMultiplier, look.fileLightRadius],
    look.addedLights,
  ]);
  return isDeepStrictEqual(a, b);
}

/** What the tracer holds: the content, edited, spun, and lit as a look says. `show` must be the first call. */
export class LiveScene {
  private edits = NO_EDITS;
  private readonly sync: SceneSync;
  private content!: Content;
  private look = DEFAULT_LOOK;
  private spin: Spin | undefined;
  private held!: Dressed;

  constructor(tracer: NativeTracer) {
    this.sync = new SceneSync(tracer);
  }

  get scene(): Scene {
    return this.held.scene;
  }

  get tree(): ObjectTree {
    return stockOf(this.content, this.edits).tree;
  }

  /** With no edits of its own, the content gets the present ones. */
  async show({ edits, ...content }: Content & { edits?: SceneEdits }, options?: ShowOptions): Promise<void> {
    const next = dressed(content, edits ?? this.edits, this.look, this.spin);
    await this.sync.show(next.scene, next.environment, options);
    this.held = next;
    this.content = content;
    this.edits = edits ?? this.edits;
  }

  /** It reaches the tracer with the next `light`. False if it changes nothing. */
  edit(change: Partial<SceneEdits>): boolean {
    const changed = namesOf(change).filter((name) => !isDeepStrictEqual(change[name], this.edits[name]));
    this.edits = { ...this.edits, ...pick(change, changed) };
    return changed.length > 0;
  }

  /** Unlike `show` it waits for nothing, so the picture follows a slider during a load too. A change clears the film. */
  light(look: Look, edits = this.edits, spin?: Spin): void {
    const next = dressed(this.content, edits, look, spin);
    this.sync.change(next.scene, next.environment);
    this.held = next;
    this.look = look;
    this.spin = spin;
  }

  /** For the checkpoint of a film, which is always traced after `light`. */
  keyOf(view: View): string {
    return checkpointKey(this.held.scene, this.held.environment, view);
  }
}
