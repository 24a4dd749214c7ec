import type { DeviceInfo } from '../../document/stats';
import type { TracerOptions } from '../../engine/addon';
import { openDevice } from '../open-device';
import { withScratchFolder } from './scratch-folder';
import type { Bench } from './timed-film';

/** Gives a job an empty tracer and a scratch folder, and frees both however it ends. */
export async function withBench<T>(
  device: TracerOptions['device'],
  job: (bench: Bench) => Promise<T>,
  open = openDevice,
): Promise<T> {
  const tracer = open({ device });
  try {
    return await withScratchFolder((folder, signal) => job({ tracer, folder, signal }));
  } finally {
    tracer.close();
  }
}

/** Which device that choice gives. It keeps nothing open. */
export function findDevice(device: TracerOptions['device']): DeviceInfo {
  const tracer = openDevice({ device });
  tracer.close();
  return tracer.device;
}
