// glTF Transform and three's loader need every buffer whole in memory, so accessors are read here, each when needed.
import type { WorkerPool } from '../workers/worker-pool';
import { partOf, portable, type ViewFinder } from './buffers';
import { ELEMENT_SIZES, componentBytes, packedItems, storedValues, toFloats } from './components';
import type { ComponentType, Elements, StoredValues } from './components';
import type { MeshoptJob } from './decode-meshopt';
import type { Gltf } from './schema';

interface Location {
  bufferView: number;
  byteOffset: number;
}

/** Maps each key to the last list that has it. The keys come in the order of their first use. */
function lastUses(lists: number[][]): Map<number, number> {
  const last = new Map<number, number>();
  lists.forEach((keys, at) => keys.forEach((key) => last.set(key, at)));
  return last;
}

/** Reads a file's accessors, and holds each only from its first use to its last. */
export class Accessors {
  private readonly floats = new Map<number, Elements>();
  private readonly decodedViews = new Map<number, Uint8Array>();

  constructor(
    private readonly gltf: Gltf,
    private readonly findView: ViewFinder,
    private readonly workers: WorkerPool,
  ) {}

  /**
   * Visits the items in order. A visit may read the accessors that `needs` gives for its item, and no others.
   * Meanwhile workers decode the compressed views that come next.
   */
  async visit<T>(
    items: T[],
    needs: (item: T) => number[],
    visitor: (item: T, index: number) => void | Promise<void>,
  ): Promise<void> {
    const accessors = items.map(needs);
    const views = accessors.map((list) =>
      list.flatMap((accessor) => this.viewsOf(accessor)).filter((view) => this.gltf.bufferViews[view].meshopt),
    );
    const [lastOfAccessor, lastOfView] = [lastUses(accessors), lastUses(views)];
    const decoded = this.workers.inOrder('decodeMeshopt', this.meshoptJobs(lastOfView.keys()));
    for (const [at, item] of items.entries()) {
      for (const view of views[at]) {
        if (!this.decodedViews.has(view)) this.decodedViews.set(view, (await decoded.next()).value as Uint8Array);
      }
      await visitor(item, at);
      for (const accessor of accessors[at]) if (lastOfAccessor.get(accessor) === at) this.floats.delete(accessor);
      for (const view of views[at]) if (lastOfView.get(view) === at) this.decodedViews.delete(view);
    }
  }

  /** Refuses an accessor whose data is not all there, without reading it. */
  check(index: number): void {
    for (const view of this.viewsOf(index)) this.findView(view);
  }

  elements(index: number): Elements {
    const accessor = this.gltf.accessors[index];
    const elements = this.floats.get(index) ?? {
      values: toFloats(this.stored(index), accessor),
      size: ELEMENT_SIZES[accessor.type],
    };
    this.floats.set(index, elements);
    return elements;
  }

  /** Whether its values are all zero, although its bounds say otherwise. */
  isBlank(index: number): boolean {
    const { min = [], max = [] } = this.gltf.accessors[index];
    return [...min, ...max].some(Boolean) && this.elements(index).values.every((value) => value === 0);
  }

  indices(index: number): Uint32Array {
    const values = this.stored(index);
    return values instanceof Uint32Array ? values : new Uint32Array(values);
  }

  private stored(index: number): StoredValues {
    const { bufferView, byteOffset, componentType, type, count, sparse } = this.gltf.accessors[index];
    const size = ELEMENT_SIZES[type];
    const values =
      bufferView === undefined
        ? storedValues(componentType, new Uint8Array(count * size * componentBytes(componentType)))
        : this.read({ bufferView, byteOffset }, componentType, count, size);
    if (!sparse) return values;
    const places = this.read(sparse.indices, sparse.indices.componentType, sparse.count, 1);
    const patches = this.read(sparse.values, componentType, sparse.count, size);
    for (let i = 0; i < places.length; i++) {
      if (places[i] >= count) throw new Error(`accessor ${index} has a sparse value past its end`);
      for (let k = 0; k < size; k++) values[places[i] * size + k] = patches[i * size + k];
    }
    return values;
  }

  private read({ bufferView, byteOffset }: Location, type: ComponentType, count: number, size: number): StoredValues {
    const view = this.decodedViews.get(bufferView) ?? this.findView(bufferView);
    const itemBytes = size * componentBytes(type);
    const stride = this.gltf.bufferViews[bufferView].byteStride ?? itemBytes;
    return storedValues(type, packedItems(partOf(view, byteOffset, Infinity), count, itemBytes, stride));
  }

  private viewsOf(accessor: number): number[] {
    const { bufferView, sparse } = this.gltf.accessors[accessor];
    return [bufferView, sparse?.indices.bufferView, sparse?.values.bufferView].filter((view) => view !== undefined);
  }

  private *meshoptJobs(views: Iterable<number>): Generator<MeshoptJob> {
    for (const view of views) {
      const { meshopt } = this.gltf.bufferViews[view];
      if (meshopt) yield { ...meshopt, data: portable(this.findView(view)) };
    }
  }
}
