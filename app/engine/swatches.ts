// Small pictures of materials, from a tracer of their own on the CPU, so that they cost the device no memory.
import { setImmediate } from 'node:timers/promises';
import { compose } from '../document/affine';
import { boundsCenter, boundsSize } from '../document/bounds';
import type { Props } from '../document/edits/references';
import { LAYER_DEFAULTS, PLAIN_VALUES, type Material, type TextureSlot } from '../document/material';
import type { Instance, MeshFile } from '../document/scene';
import { withLongestRadius } from '../document/subsurface';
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
/** Pale hair and clouds are dark with fewer. */
const SCATTERING_BOUNCES = 24;
/** Metres, on the ball. With a shorter radius, a picture this small shows no scattering. */
const LEAST_RADIUS = 0.15;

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

/** The ball, 2 m wide, absorbs, scatters and tiles as much as an object of the given size. */
function onBall(material: Material, sizeMetres: number): Material {
  const { absorption, subsurfaceRadius: radii } = { ...LAYER_DEFAULTS, ...material };
  const factor = sizeMetres / 2;
  return {
    ...{ ...material, absorption: scale(absorption, factor), textures: slotsFor(material, factor) },
    subsurfaceRadius: withLongestRadius(radii, Math.max(Math.max(...radii) / factor, LEAST_RADIUS)),
  };
}

/** In the ball's place, and as large. */
function sampleOf({ id, bounds }: MeshFile): Instance {
  const factor = 2 / boundsSize(bounds!)[0];
  const transform = compose(scale(boundsCenter(bounds!), -factor), [0, 0, 0, 1], [factor, factor, factor]);
  return { id: 'sample', mesh: id, materials: ['sample'], transform };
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

  private async trace({ material, on, textures, props, sizeMetres }: Request): Promise<Picture> {
    clearTimeout(this.closing);
    const { tracer, sync } = (this.studio ??= this.open());
    try {
      const materials = [{ ...onBall(material, sizeMetres), id: 'sample' }, ...CHECK_MATERIALS];
      const scene = { meshes: [on, props.square], textures, materials, instances: [sampleOf(on), ...wall(props)] };
      await sync.show(scene, { map: props.studio, color: [1, 1, 1] });
      tracer.setView((on.strands ?? on.volume) ? { ...VIEW, bounces: SCATTERING_BOUNCES } : VIEW);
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
