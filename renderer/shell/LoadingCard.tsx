import { formatPercent } from '../format';
import { run, useWindowState } from '../store/window-store';
import { Meter } from '../widgets/Meter';

export function LoadingCard() {
  const loading = useWindowState((state) => state.loading);
  if (!loading) return null;
  return (
    <section className="card loading-card" aria-label="Loading">
      <div className="loading-text">
        <strong>{loading.name}</strong>
        <div className="loading-stage">
          <span>{loading.stage}</span>
          <span>{formatPercent(loading.fraction)}</span>
        </div>
        <Meter label={loading.stage} fraction={loading.fraction} />
      </div>
      <button className="button" disabled={loading.isPastCancelling} onClick={() => run('cancel-load')}>
        Cancel
      </button>
    </section>
  );
}
