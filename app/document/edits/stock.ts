import { keepingLast } from '../last-result';
import type { Light } from '../light';
import type { Instance, MeshFile, Scene } from '../scene';
import type { Bounds } from '../vector';
import { emptyBounds, growBounds, joinBounds, transformBounds } from '../bounds';
import type { Copy, References, SceneEdits } from './edits';
import { nodesUnder, ObjectTree, type ObjectNode } from './object-tree';
import { referenceInstances, type Props } from './references';

/** All the objects that edits can name, as they stand before any is moved or hidden. */
export class Stock {
  readonly instances: Instance[];
  readonly lights: Light[];
  readonly tree: ObjectTree;
  private readonly meshes: Map<string, MeshFile>;
  private readonly boxes = new Map<ObjectNode, Bounds>();

  constructor(scene: Scene, props: Props | undefined, copies: Copy[], references: References | null) {
    const added = references && props ? referenceInstances(references, props, scene.origin) : [];
    this.instances = [...scene.instances, ...added];
    this.lights = scene.lights ?? [];
    this.meshes = new Map(
      [...scene.meshes, ...(props ? [props.ball, props.square] : [])].map((mesh) => [mesh.id, mesh]),
    );
    const paths = { instances: this.instances.map(({ id }) => id), lights: this.lights.map(({ id }) => id) };
    this.tree = new ObjectTree(paths, copies);
  }

  meshOf({ mesh }: Instance): MeshFile | undefined {
    return this.meshes.get(mesh);
  }

  boundsOfInstance(instance: Instance): Bounds {
    return transformBounds(instance.transform, this.meshOf(instance)?.bounds ?? { min: [0, 0, 0], max: [0, 0, 0] });
  }

  /** Of all under the node. They are never empty. */
  boundsOf(node: ObjectNode): Bounds {
    let bounds = this.boxes.get(node);
    if (bounds) return bounds;
    this.boxes.set(node, (bounds = emptyBounds()));
    for (const { instance, light } of nodesUnder(node)) {
      if (instance >= 0) joinBounds(bounds, this.boundsOfInstance(this.instances[instance]));
      const shining = this.lights[light] as Light | undefined;
      if (shining) growBounds(bounds, shining.type === 'directional' ? [0, 0, 0] : shining.position);
    }
    return bounds;
  }
}

const lastStock = keepingLast((...args: ConstructorParameters<typeof Stock>) => new Stock(...args));

/** The files as imported. */
export interface Sources {
  scene: Scene;
  props?: Props;
}

export function stockOf({ scene, props }: Sources, { copies, references }: SceneEdits): Stock {
  return lastStock(scene, props, copies, references);
}
