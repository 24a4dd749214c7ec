import { formatPercent, formatTimeLeft } from '../format';
import { run, useWindowState } from '../store/window-store';
import { Meter } from '../widgets/Meter';

export function LoadingCard() {
  const loading = useWindowState((state) => state.loading);
  if (!loading) return null;
  return (
    <section className="card loading-card" aria-label={loading.isExport ? 'Exporting' : 'Loading'}>
      <div className="loading-text">
        <strong>{loading.name}</strong>
        <div className="loading-stage">
          <span>{loading.stage}</span>
          <span>
            {loading.secondsLeft !== undefined && `${formatTimeLeft(loading.secondsLeft)} · `}
            {formatPercent(loading.fraction)}
          </span>
        </div>
        <Meter label={loading.stage} fraction={loading.fraction} />
      </div>
      <button className="button" disabled={loading.isPastCancelling} onClick={() => run('cancel-load')}>
        Cancel
      </button>
    </section>
  );
}
