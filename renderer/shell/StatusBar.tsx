import { Cpu, Gpu } from 'lucide-react';
import type { RenderStatus } from '../../app/protocol/frames';
import { formatCount } from '../format';
import { useRenderState } from '../store/render-store';
import { run, useWindowState } from '../store/window-store';
import { Meter } from '../widgets/Meter';
import { PointerHints } from './PointerHints';

const ACTIVITY_LABELS: Record<RenderStatus['activity'] | 'starting' | 'stopped' | 'exporting', string> = {
  starting: 'Starting',
  stopped: 'Stopped',
  previewing: 'Previewing',
  rendering: 'Rendering',
  denoising: 'Denoising',
  saving: 'Saving',
  exporting: 'Exporting',
  paused: 'Paused',
  done: 'Done',
  converged: 'Converged',
};

function Activity() {
  const phase = useWindowState((state) => state.engine.phase);
  const rendering = useRenderState((state) => state.status?.activity ?? 'starting');
  const isExporting = useWindowState((state) => state.loading?.isExport);
  const activity = phase !== 'running' ? phase : isExporting ? 'exporting' : rendering;
  return (
    <span className="activity" data-activity={activity} data-testid="activity">
      {ACTIVITY_LABELS[activity]}
    </span>
  );
}

function Samples() {
  const limit = useWindowState((state) => state.settings.sampleLimit);
  const samples = useRenderState(({ frame, status }) =>
    Math.max(frame?.divisor === 1 ? frame.samples : 0, status?.samples ?? 0),
  );
  const started = useRenderState(({ status }) =>
    status?.activity === 'converged' ? limit : (status?.samplesStarted ?? 0),
  );
  return (
    <>
      <Meter label="Samples" fraction={started / limit} />
      <span data-testid="samples">
        {formatCount(samples)} / {formatCount(limit)} samples
      </span>
    </>
  );
}

function Resolution() {
  const text = useRenderState(
    ({ frame }) => frame && `${frame.width} × ${frame.height}${frame.divisor > 1 ? ` (1/${frame.divisor})` : ''}`,
  );
  return (
    <span className="faint" data-testid="resolution">
      {text}
    </span>
  );
}

function Cleaning() {
  const text = useRenderState(({ frame }) =>
    frame?.cleaning === 'denoised'
      ? `Denoised at ${formatCount(frame.samples)}`
      : frame?.cleaning === 'filtered' && 'Filtered',
  );
  return text && <span className="faint">{text}</span>;
}

function Yielding() {
  const isYielding = useRenderState(({ status }) => status?.inBackground && status.activity === 'rendering');
  return isYielding && <span className="yielding">In the background: yielding to other programs</span>;
}

function Device() {
  const engine = useWindowState((state) => state.engine);
  if (engine.phase !== 'running') return null;
  return (
    <span className="status-device" data-testid="status-device">
      {engine.device.kind === 'cuda' ? (
        <>
          <Gpu /> CUDA
        </>
      ) : (
        <>
          <Cpu />
          <span title={engine.device.reason}>
            {engine.isCpuByChoice ? 'CPU, by your choice' : `CPU: ${engine.device.reason}`}
          </span>
        </>
      )}
      {engine.isCpuByChoice && (
        <button className="chip" onClick={() => run('start-engine')}>
          Try the GPU again
        </button>
      )}
    </span>
  );
}

export function StatusBar() {
  return (
    <footer className="status-bar">
      <Activity />
      <Samples />
      <Resolution />
      <Cleaning />
      <Yielding />
      <PointerHints />
      <Device />
    </footer>
  );
}
