import type { DeviceInfo } from '../../app/document/stats';
import { formatCount, formatDuration } from '../format';
import { useRenderState } from '../store/render-store';
import { Figure } from '../widgets/Figure';
import { LaunchPlot } from './LaunchPlot';

function watchdogOf({ kind, hasWatchdog }: DeviceInfo): string {
  if (kind === 'cpu') return 'The CPU has no watchdog. Launches are bounded all the same, so that edits show at once.';
  return hasWatchdog
    ? "The driver's watchdog is on: it resets this GPU after a launch of a few seconds. So launches always stay short."
    : "The driver's watchdog is off for this GPU, so launches can be longer while the view rests.";
}

export function LaunchesTab() {
  const { launches, device } = useRenderState((state) => state.status!.stats);
  return (
    <div className="beside launches">
      <div className="stack">
        <dl className="figures">
          <Figure label="Launches" value={formatCount(launches.count)} />
          <Figure label="Launch budget" value={`${launches.budgetMs} ms`} />
        </dl>
        <dl className="figures">
          <Figure label="Longest" value={formatDuration(launches.longestMs)} />
          <Figure label="Parked rays" value={formatCount(launches.parkedRays)} />
        </dl>
        <p data-testid="watchdog">{watchdogOf(device)}</p>
        <p className="note">
          A launch is one stretch of work on the device. Rays that are still under way at its deadline are parked, and
          go on in the next one. These figures run from the last start of the image.
        </p>
      </div>
      {launches.recent.length > 0 && <LaunchPlot launches={launches.recent} />}
    </div>
  );
}
