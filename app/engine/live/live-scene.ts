import { isDeepStrictEqual } from 'node:util';
import type { Light } from '../../document/light';
import { DEFAULT_LOOK, lookEnvironment, lookLights, type Look } from '../../document/look';
import type { Environment, Scene } from '../../document/scene';
import type { Content } from '../../protocol/child-calls';
import type { NativeTracer, View } from '../addon';
import { checkpointKey } from '../checkpoint';
import { SceneSync, type ShowOptions } from '../scene-sync';

interface Lighting {
  environment: Environment;
  lights: Light[];
}

function lightingOf({ scene, environmentMap }: Content, look: Look): Lighting {
  const environment = lookEnvironment(look, { map: environmentMap, color: [1, 1, 1] });
  return { environment, lights: lookLights(look, scene) };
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

/** What the tracer holds: the content, lit as a look says. Only `show` may be called before there is content. */
export class LiveScene {
  private readonly sync: SceneSync;
  private content!: Content;
  private look = DEFAULT_LOOK;
  /** What came with the content, which `sync` takes the tracer to hold still. */
  private synced: Lighting | null = null;
  /** Null if that is not known. */
  private held: Lighting | null = null;

  constructor(private readonly tracer: NativeTracer) {
    this.sync = new SceneSync(tracer);
  }

  get scene(): Scene {
    return this.content.scene;
  }

  async show(content: Content, options?: ShowOptions): Promise<void> {
    const lighting = lightingOf(content, this.look);
    await this.sync.show({ ...content.scene, lights: lighting.lights }, lighting.environment, options);
    this.held = isDeepStrictEqual(this.held, this.synced) ? lighting : null;
    this.synced = lighting;
    this.content = content;
  }

  /** Unlike `show` it waits for nothing, so the light follows a slider during a load too. A change clears the film. */
  light(look: Look): void {
    const { held } = this;
    const { environment, lights } = lightingOf(this.content, look);
    const changes = {
      ...(!isDeepStrictEqual(environment, held?.environment) && { environment }),
      ...(!isDeepStrictEqual(lights, held?.lights) && { lights }),
    };
    if (Object.keys(changes).length > 0) this.tracer.update(changes);
    this.held = { environment, lights };
    this.look = look;
  }

  /** For the checkpoint of a film, which is always traced after `light`. */
  keyOf(view: View): string {
    const { environment, lights } = this.held!;
    return checkpointKey({ ...this.scene, lights }, environment, view);
  }
}
