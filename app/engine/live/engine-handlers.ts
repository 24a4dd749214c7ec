import type { Environment } from '../../document/scene';
import type { Content, EngineCalls, EngineSetup } from '../../protocol/child-calls';
import type { Handlers } from '../../protocol/rpc';
import type { Addon, InjectedFault, View } from '../addon';
import { writeAtomically } from '../atomic-file';
import { checkpointKey, restoreCheckpoint, writeCheckpoint } from '../checkpoint';
import { chromeTrace } from '../chrome-trace';
import { compareTraversal } from '../compare-traversal';
import { saveImage } from '../image-output';
import { openTracer } from '../open-tracer';
import { SceneSync } from '../scene-sync';
import { EngineEvents, isSticky } from './engine-events';
import { FrameSender, type FramePort } from './frame-sender';
import { LiveTracer } from './live-tracer';
import { Stepper } from './stepper';

const BUILD_STAGE = 'Building acceleration structures';

type EngineHandlers = Handlers<EngineCalls, FramePort>;

const environmentOf = ({ environmentMap }: Content): Environment => ({ map: environmentMap, color: [1, 1, 1] });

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
  const { device, budgetBytes, checkpointFile, nativeFolder } = setup;
  const tracer = openTracer(addon, budgetBytes === null ? { device } : { device, budgetBytes });
  const sync = new SceneSync(tracer);
  const sender = new FrameSender();
  const events = new EngineEvents();
  /** Main sends no call that needs it before the first `show`. */
  let content: Content;
  let showing = new AbortController();
  let comparing = new AbortController();

  const keyOf = (view: View) => checkpointKey(content.scene, environmentOf(content), view);
  const live = new LiveTracer({
    tracer,
    sink: sender,
    checkpoint: {
      write: (view) => writeCheckpoint(tracer, checkpointFile, keyOf(view), view),
      restore: (view) => restoreCheckpoint(tracer, checkpointFile, keyOf(view), view),
    },
    longestLaunchMs: setup.longestLaunchMs ?? Infinity,
    warn: events.warn,
    now: () => performance.now(),
  });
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
      await sync.show(next.scene, environmentOf(next), {
        signal: showing.signal,
        onProgress: (fraction) => onProgress({ stage: BUILD_STAGE, fraction }),
      });
      content = next;
      live.contentChanged(next.id);
      stepper.wake();
    },
    cancelShow: () => showing.abort(),

    adjust: waking((view) => live.adjust(view)),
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

    save: waking(
      ({ path, view: wanted }) =>
        new Promise((resolve, refuse) => {
          live.adjust(wanted);
          live.whenSettled({
            read({ view, samples, exposureStops }) {
              const saved = { width: view.width, height: view.height, samples };
              resolve(saveImage(tracer, view, path, exposureStops).then(() => saved));
            },
            refuse,
          });
        }),
    ),
    exportStats: ({ path, extras }) =>
      writeAtomically(path, [JSON.stringify({ ...tracer.stats(), ...extras }, null, 2), '\n']),
    exportTrace: ({ path }) => writeAtomically(path, [JSON.stringify(chromeTrace(tracer.stats(), tracer.timeline()))]),

    compare(view) {
      comparing = new AbortController();
      const request = { folder: nativeFolder, device: tracer.device.kind, view, quick: true };
      return compareTraversal(content.scene, { ...request, signal: comparing.signal });
    },
    cancelCompare: () => comparing.abort(),

    injectFault(fault) {
      if (!process.env.TESSERA_FAULTS) throw new Error('Faults are injected only when TESSERA_FAULTS is set.');
      tracer.injectFault(fault as InjectedFault);
    },
  };
  return guarded(handlers, events);
}
