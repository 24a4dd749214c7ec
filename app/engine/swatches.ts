// Small pictures of materials, from a tracer of their own on the CPU, so that they cost the device no memory.
import { setImmediate } from 'node:timers/promises';
import { compose } from '../document/affine';
import type { Props } from '../document/edits/references';
import { PLAIN_VALUES, type Material, type TextureSlot } from '../document/material';
import type { Instance } from '../document/scene';
import { scale } from '../document/vector-math';
import type { EngineCalls } from '../protocol/child-calls';
import type { Picture } from '../protocol/frames';
import type { Addon, NativeTracer, View } from './addon';
import { SceneSync } from './scene-sync';

type Request = Parameters<EngineCalls['swatch']>[0];

const SIDE = 96;
const SAMPLES = 12;
/** Its threads and textures go once swatches have not been asked for in this long. */
const IDLE_MS = 5000;
/** They take turns with the image's launches. */
const LAUNCH_MS = 25;
const CHECKS = 6;

const VIEW: View = {
  camera: { position: [0, 1.2, 5.2], target: [0, 0, 0], up: [0, 1, 0], fovDegrees: 25 },
  ...{ width: SIDE, height: SIDE, bounces: 6, seed: 0, reference: false, output: 'beauty', background: 'blurred' },
  ...{ fireflyClamp: 4, previewFilter: true },
};

const CHECK_MATERIALS = [0.07, 0.16].map((grey, index): Material => ({
  ...{ ...PLAIN_VALUES, id: `check ${index}`, name: '', textures: {} },
  ...{ baseColor: [grey, grey, grey], unlit: true },
}));

/** A chequered wall, by which glass shows. */
function wall({ square }: Props): Instance[] {
  const reach = 2.1 / CHECKS;
  return Array.from({ length: CHECKS ** 2 }, (_, index) => {
    const [column, row] = [index % CHECKS, Math.floor(index / CHECKS)];
    const at = [(2 * column + 1 - CHECKS) * reach, (2 * row + 1 - CHECKS) * reach - 0.45, -2];
    const transform = compose(at, [0, 0, 0, 1], [reach, reach, 1]);
    return { id: `check ${index}`, mesh: square.id, materials: [CHECK_MATERIALS[(column + row) % 2].id], transform };
  });
}

function slotsFor({ textures, triplanar }: Material, factor: number): Material['textures'] {
  const scaled = (slot: TextureSlot) => ({
    ...slot,
    transform: slot.transform.map((value, at) => (at % 3 < 2 ? value * factor : value)),
  });
  return triplanar
    ? Object.fromEntries(Object.entries(textures).map(([role, slot]) => [role, scaled(slot)]))
    : textures;
}

export class Swatches {
  private studio: { tracer: NativeTracer; sync: SceneSync } | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private closing: NodeJS.Timeout | undefined;

  constructor(private readonly addon: Addon) {}

  /** One at a time, in short launches. */
  render(request: Request): Promise<Picture> {
    const picture = this.queue.then(() => this.trace(request));
    this.queue = picture.catch(() => undefined);
    return picture;
  }

  private async trace({ material, textures, props, sizeMetres }: Request): Promise<Picture> {
    clearTimeout(this.closing);
    const { tracer, sync } = (this.studio ??= this.open());
    try {
      // The ball, 2 m wide, absorbs and tiles as much as an object of the given size.
      const absorption = scale(material.absorption ?? [0, 0, 0], sizeMetres / 2);
      const materials = [
        { ...material, id: 'ball', absorption, textures: slotsFor(material, sizeMetres / 2) },
        ...CHECK_MATERIALS,
      ];
      const ball = {
        id: 'ball',
        mesh: props.ball.id,
        materials: ['ball'],
        transform: compose([0, 0, 0], [0, 0, 0, 1], [1, 1, 1]),
      };
      const scene = { meshes: [props.ball, props.square], textures, materials, instances: [ball, ...wall(props)] };
      await sync.show(scene, { map: props.studio, color: [1, 1, 1] });
      tracer.setView(VIEW);
      while (!tracer.launch({ budgetMs: LAUNCH_MS, sampleLimit: SAMPLES }).done) await setImmediate();
      const pixels = new Uint8Array(4 * SIDE * SIDE);
      tracer.readDisplay({ exposureStops: 0, filtered: true }, pixels);
      return { width: SIDE, height: SIDE, pixels };
    } finally {
      this.closing = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  private open(): { tracer: NativeTracer; sync: SceneSync } {
    const tracer = new this.addon.Tracer({ device: 'cpu' });
    return { tracer, sync: new SceneSync(tracer) };
  }

  private close(): void {
    this.studio?.tracer.close();
    this.studio = null;
  }
}
