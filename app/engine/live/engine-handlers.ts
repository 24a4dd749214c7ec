import type { EngineCalls, EngineSetup } from '../../protocol/child-calls';
import type { Handlers } from '../../protocol/rpc';
import type { Addon, InjectedFault } from '../addon';
import { writeAtomically } from '../../disk/atomic-file';
import { chromeTrace } from '../chrome-trace';
import { compareTraversal } from '../compare-traversal';
import { withFittedKernels } from '../kernels/fitted-tracer';
import { openTracer } from '../open-tracer';
import { Swatches } from '../swatches';
import { EngineEvents, isSticky } from './engine-events';
import { FrameSender, type FramePort } from './frame-sender';
import { openLiveTracer } from './open-live-tracer';
import { renderToFile } from './rendering';
import { save } from './saving';
import { Stepper } from './stepper';

const BUILD_STAGE = 'Building acceleration structures';

type EngineHandlers = Handlers<EngineCalls, FramePort>;

/** Makes a sticky error a fault, whichever call meets it. */
function guarded(handlers: EngineHandlers, events: EngineEvents): EngineHandlers {
  const guard =
    (handler: (...args: never[]) => unknown) =>
    async (...args: never[]) => {
      try {
        return await handler(...args);
      } catch (error) {
        if (isSticky(error)) return events.fault(error);
        throw error;
      }
    };
  const entries = Object.entries(handlers).map(([name, handler]) => [name, guard(handler)]);
  return Object.fromEntries(entries) as EngineHandlers;
}

/** Opens a device, and answers main's calls with it. */
export function engineHandlers(addon: Addon, setup: EngineSetup): EngineHandlers {
  const { device, budgetBytes, nativeFolder } = setup;
  const fitted = process.env.TESSERA_KERNELS === 'precompiled' ? addon : withFittedKernels(addon, nativeFolder);
  const tracer = openTracer(fitted, budgetBytes === null ? { device } : { device, budgetBytes });
  const events = new EngineEvents();
  const sender = new FrameSender(events.warn);
  let showing = new AbortController();
  let comparing = new AbortController();
  let rendering = new AbortController();
  const swatches = new Swatches(addon);

  const { live, scene, surveyor } = openLiveTracer({ ...setup, tracer, sink: sender, warn: events.warn });
  const stepper = new Stepper(
    () => live.step(),
    (error) => void events.fault(error),
  );
  /** For the calls that can bring the loop work. */
  const waking =
    <Request, Result>(handler: (request: Request) => Result) =>
    (request: Request) => {
      stepper.wake();
      return handler(request);
    };

  const handlers: EngineHandlers = {
    describe: () => ({ device: tracer.device, kernelBuilds: addon.kernelBuilds() }),
    nextEvent: () => events.next(),
    ping: () => ({ isIdle: stepper.isIdle }),
    connect: ({ frameFile }, { ports: [port] }) => sender.connect(port, frameFile),

    async show(next, { onProgress }) {
      showing = new AbortController();
      live.deliverFrame();
      await scene.show(next, {
        signal: showing.signal,
        onProgress: (fraction) => onProgress({ stage: BUILD_STAGE, fraction }),
      });
      live.contentChanged(next.id);
      stepper.wake();
    },
    cancelShow: () => showing.abort(),

    adjust: waking((view) => live.adjust(view)),
    edit: waking((change) => {
      if (scene.edit(change)) live.sceneEdited();
    }),
    select: waking((paths) => surveyor.select(paths)),
    pick: waking((place) => surveyor.pick(place)),
    probe: (place) => live.probeAt(place),
    swatch: (request) => swatches.render(request),
    render(request, { onProgress }) {
      const { signal } = (rendering = new AbortController());
      const parts = { live, tracer, scene, nativeFolder, warn: events.warn };
      return renderToFile(parts, request, { signal, onProgress }).finally(() => stepper.wake());
    },
    cancelRender: () => rendering.abort(),
    resume: waking((view) => live.resume(view)),
    setLimits: waking((change) => live.setLimits(change)),
    meter: waking((view) => {
      try {
        return live.meter(view);
      } catch (error) {
        // A load meters once the content has been swapped, and only a new engine can take that back.
        return events.fault(error);
      }
    }),

    save: waking((request) =>
      // Developing a PNG can take the film.
      save({ live, tracer, scene: () => scene.scene, nativeFolder, warn: events.warn }, request).finally(() =>
        stepper.wake(),
      ),
    ),
    stats: () => live.stats(),
    exportStats: ({ path, extras }) =>
      writeAtomically(path, [JSON.stringify({ ...live.stats(), ...extras }, null, 2), '\n']),
    exportTrace: ({ path }) => writeAtomically(path, [JSON.stringify(chromeTrace(tracer.stats(), tracer.timeline()))]),

    compare(view) {
      comparing = new AbortController();
      const request = { folder: nativeFolder, device: tracer.device.kind, view, quick: true };
      return compareTraversal(scene.scene, { ...request, signal: comparing.signal });
    },
    cancelCompare: () => comparing.abort(),

    injectFault(fault) {
      if (!process.env.TESSERA_FAULTS) throw new Error('Faults are injected only when TESSERA_FAULTS is set.');
      tracer.injectFault(fault as InjectedFault);
    },
  };
  return guarded(handlers, events);
}
