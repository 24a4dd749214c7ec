import type { EngineCalls } from '../../protocol/child-calls';
import { messageOf, type Handlers } from '../../protocol/rpc';
import type { Addon } from '../addon';
import { meterExposure } from '../exposure';
import { saveImage } from '../image-output';
import { SceneSync } from '../scene-sync';
import { FrameSender, type FramePort } from './frame-sender';
import { LiveTracer } from './live-tracer';
import { Stepper } from './stepper';
import { tracerView } from './tracer-view';

const BUILD_STAGE = 'Building acceleration structures';

/** Opens a device, and answers main's calls with it. */
export function engineHandlers(addon: Addon): Handlers<EngineCalls, FramePort> {
  const tracer = new addon.Tracer({ device: 'auto' });
  const sync = new SceneSync(tracer);
  const sender = new FrameSender();
  const live = new LiveTracer(tracer, sender, () => performance.now());
  let showing = new AbortController();

  let reportFault: (cause: string) => void;
  const fault = new Promise<string>((resolve) => (reportFault = resolve));
  const stepper = new Stepper(
    () => live.step(),
    (error) => reportFault(messageOf(error)),
  );

  return {
    describe: () => ({ device: tracer.device, kernelBuilds: addon.kernelBuilds() }),
    untilFault: () => fault,
    connect: ({ frameFile }, { ports: [port] }) => sender.connect(port, frameFile),

    async show({ id, scene, environmentMap }, { onProgress }) {
      showing = new AbortController();
      await sync.show(
        scene,
        { map: environmentMap, color: [1, 1, 1] },
        { signal: showing.signal, onProgress: (fraction) => onProgress({ stage: BUILD_STAGE, fraction }) },
      );
      live.contentChanged(id);
      stepper.wake();
    },
    cancelShow: () => showing.abort(),

    adjust(view) {
      live.adjust(view);
      stepper.wake();
    },

    meter(view) {
      live.filmCleared();
      stepper.wake();
      try {
        return meterExposure(tracer, tracerView(view));
      } catch (error) {
        reportFault(messageOf(error));
        throw error;
      }
    },

    save: ({ path }) =>
      new Promise((resolve) => {
        live.whenSettled(({ view, samples, exposureStops }) => {
          const saved = { width: view.width, height: view.height, samples };
          resolve(saveImage(tracer, view, path, exposureStops).then(() => saved));
        });
        stepper.wake();
      }),
  };
}
