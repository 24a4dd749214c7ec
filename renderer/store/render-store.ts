// What the engine reports. It changes often, so it has a store of its own, and only the read-outs listen.
import { create } from 'zustand';
import type { FrameHeader, RenderStatus } from '../../app/protocol/frames';

export const RATE_HISTORY_LENGTH = 60;

interface RenderState {
  /** The frame on screen. */
  frame: FrameHeader | null;
  status: RenderStatus | null;
  /** Rays a second between one status and the next, oldest first. */
  rayRates: number[];
}

export const useRenderState = create<RenderState>(() => ({ frame: null, status: null, rayRates: [] }));

export function frameShown(frame: FrameHeader): void {
  useRenderState.setState({ frame });
}

/** Memory seldom changes. Keeping the object that we have spares its charts a redraw. */
function withSameMemory(status: RenderStatus, last: RenderStatus | null): RenderStatus {
  if (!last || JSON.stringify(last.stats.memory) !== JSON.stringify(status.stats.memory)) return status;
  return { ...status, stats: { ...status.stats, memory: last.stats.memory } };
}

export function statusArrived(arrived: RenderStatus): void {
  useRenderState.setState((state) => {
    const status = withSameMemory(arrived, state.status);
    const { rays, seconds } = status.stats;
    // The totals start again whenever the film is cleared.
    const before = state.status?.pass === status.pass ? state.status.stats : { rays: 0, seconds: 0 };
    if (seconds <= before.seconds || rays <= before.rays) return { status };
    const rate = (rays - before.rays) / (seconds - before.seconds);
    return { status, rayRates: [...state.rayRates, rate].slice(-RATE_HISTORY_LENGTH) };
  });
}
