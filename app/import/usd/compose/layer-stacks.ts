import type { ImportContext, OpenFile } from '../../import-context';
import { ImporterFault, reasonOf } from '../../import-error';
import { LIMITS, checkLimit } from '../../limits';
import { quote } from '../../wording';
import type { Layer, TimeMap } from '../layer';
import { locateAsset, openLayer } from '../open-layer';

export interface StackedLayer {
  layer: Layer;
  /** Into the time of the stack's root layer. */
  time: TimeMap;
}

/** A layer and all its sublayers, the strongest first. */
export type LayerStack = StackedLayer[];

const DEFAULT_TIME_CODES_PER_SECOND = 24;

export const SAME_TIME: TimeMap = { offset: 0, scale: 1 };

export const chainTime = (outer: TimeMap, inner: TimeMap): TimeMap => ({
  offset: outer.offset + outer.scale * inner.offset,
  scale: outer.scale * inner.scale,
});

export function timeCodesPerSecond({ root: { metadata } }: Layer): number {
  const rate = Number(metadata.timeCodesPerSecond ?? metadata.framesPerSecond);
  return rate > 0 && rate < Infinity ? rate : DEFAULT_TIME_CODES_PER_SECOND;
}

/** From the time of `target` into that of the stack in which `source` brings it in. A second lasts as long in both. */
export function timeAcross(source: StackedLayer, { offset, scale }: TimeMap, target: Layer): TimeMap {
  return chainTime(source.time, {
    offset,
    scale: (scale * timeCodesPerSecond(source.layer)) / timeCodesPerSecond(target),
  });
}

async function cached<K, V>(cache: Map<K, V>, key: K, create: () => Promise<V>): Promise<V> {
  if (!cache.has(key)) cache.set(key, await create());
  return cache.get(key) as V;
}

/** Opens each layer once. One that is missing or damaged is reported, and adds nothing to the stage. */
export class LayerStacks {
  private readonly byReference = new Map<string, Layer | null>();
  private readonly byPath = new Map<string, Layer>();
  private readonly stacks = new Map<Layer, LayerStack>();

  constructor(private readonly context: ImportContext) {}

  /** This one must be sound. */
  async openRoot(file: OpenFile): Promise<LayerStack> {
    return this.stackOf(await this.read(file));
  }

  async open(asset: string, from: Layer): Promise<LayerStack | null> {
    const layer = await this.find(asset, from);
    return layer && this.stackOf(layer);
  }

  private read(file: OpenFile): Promise<Layer> {
    const { sideFiles, report } = this.context;
    return cached(this.byPath, file.path, async () => {
      const layer = await openLayer(file, sideFiles);
      this.byPath.set(layer.path, layer);
      for (const feature of layer.unread) report.add('ignored', report.file, `its ${feature} are not read`);
      return layer;
    });
  }

  private find(asset: string, referrer: Layer): Promise<Layer | null> {
    const { sideFiles, report } = this.context;
    return cached(this.byReference, `${referrer.path}\0${asset}`, async () => {
      try {
        const { reference, from } = await locateAsset(asset.split(':SDF_FORMAT_ARGS:')[0], referrer.path, sideFiles);
        const file = await sideFiles.openOrReport(reference, from);
        return file && (await this.read(file));
      } catch (error) {
        if (error instanceof ImporterFault) throw error;
        report.add('ignored', { type: 'file', name: asset }, `left out, since ${reasonOf(error)}`);
        return null;
      }
    });
  }

  private stackOf(root: Layer): Promise<LayerStack> {
    return cached(this.stacks, root, async () => {
      const stack: LayerStack = [];
      await this.addLayer(stack, { layer: root, time: SAME_TIME }, []);
      return stack;
    });
  }

  private async addLayer(stack: LayerStack, entry: StackedLayer, above: Layer[]): Promise<void> {
    const { report } = this.context;
    const chain = [...above, entry.layer];
    checkLimit(chain.length, LIMITS.nodeDepth, 'levels of sublayers');
    stack.push(entry);
    for (const subLayer of entry.layer.subLayers) {
      const layer = await this.find(subLayer.asset, entry.layer);
      if (layer && chain.includes(layer)) {
        report.add('ignored', report.file, `the sublayer ${quote(subLayer.asset)} includes itself, and is read once`);
      } else if (layer && !stack.some((other) => other.layer === layer)) {
        await this.addLayer(stack, { layer, time: timeAcross(entry, subLayer, layer) }, chain);
      }
    }
  }
}
