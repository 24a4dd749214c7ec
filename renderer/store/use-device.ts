import type { DeviceInfo } from '../../app/document/stats';
import { useRenderState } from './render-store';
import { useWindowState } from './window-store';

/** The running engine's device, or else the last that reported. */
export function useDevice(): DeviceInfo | undefined {
  const running = useWindowState(({ engine }) => (engine.phase === 'running' ? engine.device : undefined));
  const last = useRenderState((state) => (running ? undefined : state.status?.stats.device));
  return running ?? last;
}
